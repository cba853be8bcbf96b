"""Making an account."""

from django.db import transaction
from django.utils import timezone

from games.leaderboards import ranking
from games.players.models import Player


@transaction.atomic
def register(applicant: Player, guest: Player | None, *, joined_from: str) -> Player:
    """Store an unsaved account, in the guest's row if there is one, so that its games stay put.

    Raises IntegrityError if somebody has taken the name since it was checked.
    """
    guests = Player.objects.select_for_update().filter(is_guest=True)
    account = (guest and guests.filter(pk=guest.pk).first()) or applicant
    account.username, account.email = applicant.username, applicant.email
    account.password = applicant.password
    account.is_guest, account.nickname = False, ""
    account.date_joined, account.joined_from = timezone.now(), joined_from
    account.save()
    ranking.rebuild(account.pk)
    return account
