"""The socket that brings an account its invitations, on whichever page it is."""

import asyncio
from collections.abc import Collection

from pydantic import TypeAdapter

from games.core import wire
from games.errors import Refusal
from games.news.events import InvitationsChanged, PlayerChanged
from games.rooms import invitations
from games.runtime import background
from games.runtime.chores import chore
from games.runtime.messages import Ping
from games.runtime.sockets import Socket

POLL_SECONDS = 5

_inboxes: dict[int, set["InboxConsumer"]] = {}
# One delivery at a time, so that an older reading never overtakes a newer one.
_delivering = asyncio.Lock()


class InboxConsumer(Socket[Ping]):
    schema = TypeAdapter(Ping)

    shown: list[wire.Message] | None = None

    async def enter(self) -> None:
        player = await background.database(self.identify)
        if player is None or player.is_guest:
            raise Refusal("not_found", "Only accounts get invitations.", status=404)
        self.count_against_player()
        _inboxes.setdefault(player.pk, set()).add(self)
        await _deliver([player.pk])

    def leave(self) -> None:
        if self.player_id in _inboxes:
            _inboxes[self.player_id].discard(self)
            if not _inboxes[self.player_id]:
                del _inboxes[self.player_id]

    async def handle(self, message: Ping, received_ms: int) -> None:
        await self.tell({"type": "pong"})


def hear_of_receiver(event: InvitationsChanged | PlayerChanged) -> None:
    if event.player_id in _inboxes:
        background.spawn(_deliver([event.player_id]))


@chore(every=POLL_SECONDS)
async def poll_invitations() -> None:
    """For lost news, and for invitations that have run out."""
    if _inboxes:
        await _deliver(None)


async def _deliver(player_ids: Collection[int] | None) -> None:
    async with _delivering:
        waiting = await background.database(invitations.waiting_for, player_ids)
        for player_id in list(_inboxes if player_ids is None else player_ids):
            theirs = waiting.get(player_id, [])
            for inbox in list(_inboxes.get(player_id, ())):
                if inbox.shown != theirs:
                    inbox.shown = theirs
                    await inbox.tell({"type": "invitations", "invitations": theirs})
