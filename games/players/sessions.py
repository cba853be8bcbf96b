"""The session engine: Django's, except that a session lasts for as long as it is used."""

import logging
from collections.abc import Collection
from datetime import timedelta
from typing import Any, TypeAlias

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.core import signing
from django.db import Error as DatabaseError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from games.pacing import paced
from games.players.models import Player

logger = logging.getLogger(__name__)

Data: TypeAlias = dict[str, Any]

# Kept inside the session, whose key changes at login. Logging the guest in instead would
# rotate the CSRF token under a page that is in mid-game.
GUEST_KEY = "guest_id"
RENEW_AFTER = timedelta(hours=12)


class SessionStore(db.SessionStore):  # The class's name salts the signature, so it must stay.
    found = False
    """Whether the request's key turned out to be one of this site's."""
    renewed = False

    def load(self) -> Data:
        stored = self._get_session_from_db()  # type: ignore[attr-defined]
        if stored is None:
            return {}
        self.found = True
        data, self.renewed = _resume(stored, shortened_by=timedelta(0))
        return data


def live_among(keys: list[str]) -> list[str]:
    """Those that are sessions of this site, in the order given."""
    live = set(_live(keys).values_list("pk", flat=True))
    return [key for key in keys if key in live]


def of_sockets(keys: Collection[str]) -> dict[str, Data]:
    # A socket cannot renew the cookie. It leaves the session due, so that the next request does.
    return {each.pk: _resume(each, shortened_by=RENEW_AFTER)[0] for each in paced(_live(keys))}


def is_signed_in_as(data: Data, player: Player) -> bool:
    """False once the password has changed. Any of the site's secret keys will do."""
    held = data.get(HASH_SESSION_KEY, "")
    return constant_time_compare(held, player.get_session_auth_hash()) or any(
        constant_time_compare(held, older) for older in player.get_session_auth_fallback_hash()
    )


def _live(keys: Collection[str]) -> QuerySet[Session]:
    return Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())


def _resume(stored: Session, *, shortened_by: timedelta) -> tuple[Data, bool]:
    """The session's data, and whether it was due for renewal."""
    store = SessionStore()
    data = store.decode(stored.session_data)
    if not data:  # Signed with an unknown key. Left as it is, in case the host puts that back.
        return data, False
    expiry = timezone.now() + timedelta(seconds=settings.SESSION_COOKIE_AGE) - shortened_by
    if _has_an_old_signature(stored):
        _update_password_hash(data)
    elif expiry - stored.expire_date < RENEW_AFTER:
        return data, False
    # Only if unchanged, so that it can undo neither a logout nor another request's write.
    unchanged = Session.objects.filter(pk=stored.pk, session_data=stored.session_data)
    try:
        with transaction.atomic():
            unchanged.update(session_data=store.encode(data), expire_date=expiry)
            if GUEST_KEY in data:  # Pruning cannot see into sessions.
                Player.objects.filter(pk=data[GUEST_KEY]).update(last_login=timezone.now())
    except DatabaseError as error:  # A full disk must not keep anybody from reading.
        logger.warning("A session was not renewed: %s", error)
        return data, False
    return data, True


def _has_an_old_signature(stored: Session) -> bool:
    if settings.SECRET_KEY_FALLBACKS:
        signer = signing.TimestampSigner(salt=SessionStore().key_salt, fallback_keys=[])
        try:
            signer.unsign(stored.session_data)
        except signing.BadSignature:
            return True
    return False


def _update_password_hash(data: Data) -> None:
    """Django would do so under a new session key, which open sockets could not follow."""
    account = Player.objects.filter(pk=data.get(SESSION_KEY, 0)).first()
    if account and is_signed_in_as(data, account):
        data[HASH_SESSION_KEY] = account.get_session_auth_hash()
