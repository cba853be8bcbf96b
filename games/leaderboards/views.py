from typing import Any

from django import forms
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from games.common.queries import parsed
from games.engine.difficulty import PRESETS
from games.leaderboards.reading import MAX_PAGE, Leaderboard, Period
from games.players.identity import account_of, player_of


class LeaderboardQuery(forms.Form):
    period = forms.ChoiceField(choices=[(p.value, p.label) for p in Period], required=False)
    no_guess = forms.BooleanField(required=False)
    flagless = forms.BooleanField(required=False)
    friends = forms.BooleanField(required=False)
    page = forms.IntegerField(min_value=1, max_value=MAX_PAGE, required=False)


def leaderboard_context(request: HttpRequest, difficulty: str) -> dict[str, Any]:
    """The leaderboard that the query string selects. The admin shows it too."""
    query = parsed(LeaderboardQuery(request.GET))
    leaderboard = Leaderboard(
        difficulty,
        query["no_guess"],
        query["flagless"],
        Period(query["period"] or Period.ALL),
        friends_of=account_of(request) if query["friends"] else None,
    )
    return {
        "leaderboard": leaderboard,
        "page": leaderboard.page(player_of(request), query["page"] or 1),
        "board": PRESETS[difficulty],
        "presets": PRESETS.values(),
        "periods": list(Period),
    }


@require_safe
def leaderboard(request: HttpRequest, difficulty: str = "beginner") -> HttpResponse:
    if parsed(LeaderboardQuery(request.GET))["friends"] and not request.user.is_authenticated:
        return redirect_to_login(request.get_full_path())
    return render(
        request, "leaderboards/leaderboard.html", leaderboard_context(request, difficulty)
    )


urlpatterns = [
    path("leaderboards/", leaderboard, name="leaderboards"),
    path("leaderboards/<slug:difficulty>/", leaderboard, name="leaderboard"),
]
