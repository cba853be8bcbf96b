"""The one loop in a process that keeps its friends pages current, following their friends' news."""

import asyncio
from collections.abc import Collection, Iterable
from typing import Protocol

from django.utils import timezone

from games.accounts.circle import pages, shapes
from games.accounts.circle.subscriptions import Subscriptions
from games.accounts.circle.tracker import Circle, Tracker
from games.players.models import Player
from games.runtime import background
from games.runtime.drain import Drain


class Page(Protocol):
    player: Player
    choice: pages.Choice

    async def show(self, lists: shapes.FriendLists) -> None: ...

    async def end_for_failure(self, error: BaseException) -> None: ...


class Feed(Drain):
    def __init__(self) -> None:
        super().__init__()
        self._tracker = Tracker()
        self._pages: dict[int, list[Page]] = {}
        """By viewer."""
        self._subscriptions = Subscriptions()
        self._noted_players: set[int] = set()
        self._noted_viewers: set[int] = set()
        self._are_notes_due = False
        # Viewers in line, each with whether their friends' games must be read as well.
        self._waiting: dict[int, bool] = {}
        self._rechecks: dict[int, bool] = {}

    def add(self, page: Page) -> None:
        self._pages.setdefault(page.player.pk, []).append(page)
        self._waiting[page.player.pk] = True
        self.wake()

    def discard(self, page: Page) -> None:
        viewer_id = page.player.pk
        self._pages[viewer_id].remove(page)
        if not self._pages[viewer_id]:
            del self._pages[viewer_id]
            # Not at once: turning a page closes one socket and opens the next.
            self._noted_viewers.add(viewer_id)

    def note_activity(self, player_id: int) -> None:
        if player_id in self._tracker.listing or player_id in self._pages:
            self._noted_players.add(player_id)

    def note_account(self, player_id: int) -> None:
        for circle in list(self._tracker.listing.get(player_id, ())):
            self._noted_viewers.add(circle.viewer.pk)

    def note_lists(self, viewer_id: int) -> None:
        if viewer_id in self._pages:
            self._noted_viewers.add(viewer_id)

    def take_notes(self) -> None:
        for viewer_id in self._noted_viewers:
            self._waiting.setdefault(viewer_id, False)
        self._noted_viewers.clear()
        if self._pages or self._waiting:
            self._are_notes_due = True
            self.wake()

    def recheck(self) -> None:
        """Read everything again, whenever nothing more pressing waits."""
        self._rechecks |= dict.fromkeys(self._pages, True)

    async def step(self) -> bool:
        if self._are_notes_due:
            self._are_notes_due = False
            await self._read_noted_players()
        if line := self._waiting or self._rechecks:
            viewer_id = next(iter(line))
            try:
                await self._read_viewer(viewer_id, with_games=line.pop(viewer_id))
            except Exception as error:
                await self._fail([viewer_id], error)
        return bool(self._waiting or self._rechecks)

    async def _read_noted_players(self) -> None:
        player_ids = self._noted_players | self._tracker.gone_quiet(timezone.now())
        self._noted_players = set()
        if player_ids:
            try:
                await self._show(await background.database(self._tracker.read_players, player_ids))
            except Exception as error:
                await self._fail(list(self._pages), error)

    async def _read_viewer(self, viewer_id: int, *, with_games: bool) -> None:
        tracker, theirs = self._tracker, self._pages.get(viewer_id)
        if not theirs:
            self._subscriptions.change_to(viewer_id, set())
            await background.database(tracker.forget, viewer_id)
            return
        choices = {page.choice for page in theirs}
        new = await background.database(tracker.read_lists, theirs[-1].player, choices)
        circle = tracker.circles[viewer_id]
        self._subscriptions.change_to(viewer_id, {viewer_id, *circle.ids})
        player_ids = circle.ids if with_games else new
        self._noted_players -= player_ids - self._pages.keys()
        await self._show(await background.database(tracker.read_games, circle, player_ids))

    async def _show(self, circles: Iterable[Circle]) -> None:
        for circle in circles:
            for page in list(self._pages.get(circle.viewer.pk, ())):
                if page.choice in circle.others:  # Or else it has just come, and waits in line.
                    await page.show(circle.message(page.choice))
                    await asyncio.sleep(0)

    async def _fail(self, viewer_ids: Collection[int], error: Exception) -> None:
        """Their pages say that they may be out of date, and reconnect."""
        background.log_failure("A friends page", error)
        for page in [page for pk in viewer_ids for page in self._pages.get(pk, ())]:
            await page.end_for_failure(error)


feed = Feed()
