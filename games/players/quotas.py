"""Limits per hour and per minute.

New guests and accounts are counted in the database, so that those limits hold across processes
and without Redis.
"""

from datetime import timedelta
from ipaddress import IPv6Address, ip_address, ip_network

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.errors import Refusal
from games.players.models import Player

WINDOW = timedelta(hours=1)
MINUTE_SECONDS = 60


def network_of(address: str) -> str:
    """An IPv6 household holds a whole /64, so that counts as one address."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return address
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False))
    return address


def address_key(request: HttpRequest) -> str:
    network = network_of(request.META.get("REMOTE_ADDR", ""))
    return salted_hmac("joined_from", network, algorithm="sha256").hexdigest()[:16]


def check_new_guest(request: HttpRequest) -> None:
    _check(request, is_guest=True, limit=settings.GUESTS_PER_ADDRESS, what="new guests")


def check_sign_up(request: HttpRequest) -> None:
    _check(request, is_guest=False, limit=settings.SIGNUPS_PER_ADDRESS, what="sign-ups")


def check_hourly(subject: str, *, limit: int, what: str) -> None:
    """Count something costly that leaves no row to count. Each process counts for itself."""
    key = salted_hmac("hourly", f"{what} {subject}", algorithm="sha256").hexdigest()
    since = timezone.now() - WINDOW
    recent = [moment for moment in cache.get(key, []) if moment > since]
    if settings.RATE_LIMITS and len(recent) >= limit:
        message = f"The limit is {limit} {what} an hour. Try again later."
        raise Refusal("rate_limited", message, status=429)
    cache.set(key, [*recent, timezone.now()][-limit:], WINDOW.total_seconds())


def check_analysis(request: HttpRequest, player: Player | None) -> None:
    """Count a request that folds a whole game or calls the solver, which anybody may make."""
    limit = settings.ANALYSES_PER_MINUTE
    if not admits_this_minute(f"analyses-{player.pk if player else address_key(request)}", limit):
        counted = "requests for replays and odds a minute, practice boards included"
        message = f"The limit is {limit} {counted}. Wait a little."
        raise Refusal("rate_limited", message, status=429)


def admits_this_minute(key: str, limit: int) -> bool:
    """Count one more under `key`. Each process counts for itself."""
    if not settings.RATE_LIMITS:
        return True
    cache.add(key, 0, MINUTE_SECONDS)
    try:
        return cache.incr(key) <= limit
    except ValueError:  # The minute has ended between the two calls.
        return True


def counted_this_minute(key: str) -> int:
    """By `admits_this_minute`."""
    return int(cache.get(key, 0))


def _check(request: HttpRequest, *, is_guest: bool, limit: int, what: str) -> None:
    recent = Player.objects.filter(
        joined_from=address_key(request), date_joined__gt=timezone.now() - WINDOW, is_guest=is_guest
    )
    if settings.RATE_LIMITS and recent.count() >= limit:
        message = f"Your address has reached its limit of {limit} {what} an hour. Try again later."
        raise Refusal("rate_limited", message, status=429)
