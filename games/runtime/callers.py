"""Whom the solver charges for a request."""

from django.http import HttpRequest

from games.players.identity import player_id_in
from games.players.quotas import network_of
from games.runtime.shares import Caller


def caller_of(request: HttpRequest) -> Caller:
    return Caller(player_id_in(request.session), network_of(request.META.get("REMOTE_ADDR", "")))
