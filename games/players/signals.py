"""Announces whatever may change what a player is allowed to see, so that sockets are rechecked.

Signals rather than calls, because the admin and Django's own commands make these changes too.
"""

from typing import Any

from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.utils import timezone

from games import news
from games.news.events import AccountChanged, FriendsChanged, PlayerChanged
from games.players.identity import player_id_in
from games.players.models import Block, Friendship, Player


@receiver([post_save, post_delete], sender=Player)
def _player_changed(instance: Player, created: bool = False, **kwargs: Any) -> None:
    if not created:
        news.send_on_commit(PlayerChanged(instance.pk))


@receiver(post_save, sender=Player)
def _account_changed(
    instance: Player, created: bool, update_fields: frozenset[str] | None, **kwargs: Any
) -> None:
    is_listed_otherwise = update_fields is None or update_fields & {"username", "is_active"}
    if is_listed_otherwise and not (created or instance.is_guest):
        news.send_on_commit(AccountChanged(instance.pk))


@receiver(post_save, sender=Friendship)
def _asked_or_accepted(instance: Friendship, **kwargs: Any) -> None:
    news.send_on_commit(FriendsChanged(instance.sender_id), FriendsChanged(instance.receiver_id))


@receiver(post_delete, sender=Friendship)
def _friendship_ended(instance: Friendship, **kwargs: Any) -> None:
    news.send_on_commit(PlayerChanged(instance.sender_id), PlayerChanged(instance.receiver_id))


@receiver(post_save, sender=Block)
def _blocked(instance: Block, **kwargs: Any) -> None:
    news.send_on_commit(PlayerChanged(instance.blocker_id), PlayerChanged(instance.blocked_id))


@receiver(post_delete, sender=Session)
def _session_ended(instance: Session, **kwargs: Any) -> None:
    if instance.expire_date > timezone.now() and (player := player_id_in(instance.get_decoded())):
        news.send_on_commit(PlayerChanged(player))
