from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.accounts.chart import chart_of
from games.accounts.statistics import CATEGORIES, Record
from games.common.queries import parsed
from games.players.identity import player_of
from games.players.models import Friendship, Player
from games.puzzles.weak_spots import weak_spots_of

_BY_SLUG = {category.slug: category for category in CATEGORIES}


class ProfileQuery(forms.Form):
    board = forms.ChoiceField(choices=[(slug, slug) for slug in _BY_SLUG], required=False)
    before = forms.IntegerField(min_value=1, max_value=2**63 - 1, required=False)


@require_safe
@never_cache
def profile(request: HttpRequest, name: str) -> HttpResponse:
    subject, viewer = Player.objects.named(name), player_of(request)
    query = parsed(ProfileQuery(request.GET))
    record = Record(subject, viewer)
    played = record.categories()
    category = _BY_SLUG.get(query["board"]) or max(played, key=played.__getitem__, default=None)
    weeks = record.weeks(category) if category else []
    games, older = record.recent_games(query["before"])
    context = {
        "subject": subject,
        "is_own": viewer == subject,
        "relation": _relation(viewer, subject),
        "bests": record.bests(),
        "categories": played,
        "category": category,
        "summary": record.summary(category) if category else None,
        "weeks": weeks,
        "chart": chart_of(weeks),
        "games": games,
        "older": older,
        "weak_spots": weak_spots_of(subject) if viewer == subject else None,
    }
    return render(request, "profile/profile.html", context)


def _relation(viewer: Player | None, subject: Player) -> str | None:
    """Decides which buttons the page offers. Guests get none."""
    if viewer is None or viewer.is_guest:
        return None
    if viewer == subject:
        return "self"
    if viewer.blocks_made.filter(blocked=subject).exists():
        return "blocked"
    friendship = Friendship.objects.between(viewer, subject).first()
    if friendship is None:
        return "stranger"
    if friendship.accepted_at:
        return "friend"
    return "asked" if friendship.sender_id == viewer.pk else "asking"


urlpatterns = [path("players/<str:name>/", profile, name="profile")]
