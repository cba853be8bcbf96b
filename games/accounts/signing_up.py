"""Making an account."""

from django.utils import timezone

from games.leaderboards import ranking
from games.models import Departure
from games.players.models import Player


def register(applicant: Player, guest: Player | None, *, joined_from: str) -> Player:
    """Store an unsaved account, in the guest's row if there is one, so that its games stay put.

    Raises IntegrityError if somebody has taken the name since it was checked.
    """
    with ranking.rebuilding([guest.pk] if guest else []):
        guests = Player.objects.select_for_update().filter(is_guest=True)
        staying = guests.exclude(pk__in=Departure.objects.values("player"))
        account = (guest and staying.filter(pk=guest.pk).first()) or applicant
        account.username, account.email = applicant.username, applicant.email
        account.password = applicant.password
        account.is_guest, account.nickname = False, ""
        account.date_joined, account.joined_from = timezone.now(), joined_from
        account.save()
    return account
