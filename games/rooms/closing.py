"""Closing a round. On SQLite every click waits for its lock, so all is worked out beforehand."""

from collections.abc import Collection
from copy import copy

from django.db import transaction
from django.utils import timezone

from games import news
from games.common.queries import many_games
from games.core import lifecycle, movelog
from games.models import Game, Room, Round
from games.models.game import GameQuerySet, announce_revision, rosters
from games.news.events import ActivityChanged, GameChanged, RoundClosed
from games.pacing import give_way, paced
from games.rooms import formats
from games.rooms.formats.base import Score

# Each takes less time than the last, and so leaves fewer moves for the next.
_CATCH_UPS = 2
# More running games than this are not ended in one transaction, but a few at a time.
ENDINGS_AT_ONCE = 20
_ENDINGS_PER_BATCH = 5


class Closing:
    """The end of a room's running round, if it has one. Making it takes no lock.

    It holds for as long as the room keeps its revision. Should the room change, make another:
    that one does not repeat the work of the `earlier`.
    """

    def __init__(
        self, room: Room, *, counts: bool = True, earlier: "Closing | None" = None
    ) -> None:
        self.room, self._counts = room, counts
        self._round = Round.objects.open().filter(room=room).select_related("room").first()
        self._games: dict[int, Game] = {}
        self._folds: dict[int, movelog.Fold] = earlier._folds if earlier else {}
        self._endings: dict[int, movelog.Addition] = earlier._endings if earlier else {}
        self._ended: dict[int, Game] = {}
        """The games as they will be once their endings are stored."""
        self._score = Score()
        if self._round:
            games = Game.objects.filter(entry__round=self._round, entry__is_replaced=False)
            self._take_in(_load(games))

    def holds_for(self, room: Room | None) -> bool:
        return room is not None and room.revision == self.room.revision

    def lock_games(self) -> bool:
        """Returns whether they were all as they had been read. The room must be locked."""
        # All at once and in id order, as the writer of moves takes them, or the two would deadlock.
        return self._follow(lock=True)

    def catch_up(self) -> None:
        """Call it just before taking the lock. A crowd makes many moves while it is being read."""
        for _ in range(_CATCH_UPS):
            if self._follow(lock=False):
                return

    def end_a_crowd_ahead(self) -> None:
        """Once time is up, its games need no lock on the room. `commit` sends the news of them."""
        closes_at = self._round and self._round.closes_at
        if closes_at and closes_at <= timezone.now() and len(self._endings) > ENDINGS_AT_ONCE:
            running = sorted(self._endings)
            for start in range(0, len(running), _ENDINGS_PER_BATCH):
                self._end_now(running[start : start + _ENDINGS_PER_BATCH])
                give_way()
            self.catch_up()

    def commit(self) -> None:
        """The room must be locked, and then its games."""
        if self._round is None:
            return
        running = [game for game in self._games.values() if not game.has_ended]
        unfolded = [game.pk for game in running if game.pk not in self._endings]
        for game_id in unfolded:  # By itself, it ends all the same or says why not.
            lifecycle.abandon(game_id)
        self._read_again(unfolded)
        for game in self._games.values():
            self._score.change(game, revision=game.revision + 1)
        # With its ending, as each write to a game's row costs as much again under the lock.
        changes = self._score.rows.get(Game, {})
        endings = [
            ending._replace(fields=ending.fields | changes.pop(game.pk))
            for game in running
            if (ending := self._endings.get(game.pk))
        ]
        lifecycle.commit_endings(running, endings)

        self._score.change(self._round, closed_at=timezone.now())
        self._score.store()
        seats = [seat for game in self._games.values() for seat in game.roster]
        players = {seat.player_id for seat in seats if seat.player_id}
        # A team's seats are given back. Any other close only widens who may watch.
        if any(game.traits.is_team for game in self._games.values()):
            announce_revision(self._games, players)
        else:
            news.send_on_commit(*map(GameChanged, self._games), *map(ActivityChanged, players))
        self.room.revise()
        if self._round.event_id:
            news.send_on_commit(RoundClosed(self.room.pk))

    @transaction.atomic
    def _end_now(self, game_ids: list[int]) -> None:
        """Their players may still be clicking, if a host has called time."""
        heads = movelog.heads(game_ids, lock=True)
        if moved := [pk for pk in heads if heads[pk] != movelog.head_of(self._games[pk])]:
            clicked = self._take_clicks(moved)
            self._folds |= movelog.fold_all(clicked, self._folds)
            for game in clicked:
                self._prepare_ending(game)
        movelog.append([self._endings[pk] for pk in game_ids if pk in self._endings])

    def _follow(self, *, lock: bool) -> bool:
        heads = movelog.heads(self._games, lock=lock) if self._games else {}
        moved = [pk for pk, game in self._games.items() if heads.get(pk) != movelog.head_of(game)]
        if moved:
            clicked = self._take_clicks(moved)
            self._take_in([*clicked, *self._load_again(set(moved) - {g.pk for g in clicked})])
        return not moved

    def _take_clicks(self, game_ids: Collection[int]) -> list[Game]:
        """Those with one player who has only clicked on. They need not be read again."""
        clicked = []
        for pk, length, last_move_at, *rest in Game.objects.filter(pk__in=game_ids).values_list(
            "pk", "length", "last_move_at", "revision", "status", "clock_zero_ms"
        ):
            game = self._games[pk]
            if not game.traits.is_team and rest == [game.revision, game.status, game.clock_zero_ms]:
                game.length, game.last_move_at = length, last_move_at
                clicked.append(game)
        return clicked

    def _read_again(self, game_ids: Collection[int]) -> None:
        if game_ids:
            self._take_in(self._load_again(game_ids))

    def _load_again(self, game_ids: Collection[int]) -> list[Game]:
        """One that has been deleted is forgotten."""
        self._games = {pk: game for pk, game in self._games.items() if pk not in game_ids}
        return _load(Game.objects.filter(pk__in=game_ids)) if game_ids else []

    def _take_in(self, found: list[Game]) -> None:
        assert self._round
        self._games |= {game.pk: game for game in found}
        self._folds |= movelog.fold_all(found, self._folds)
        for game in paced(found):
            self._prepare_ending(game)
            self._ended[game.pk] = self._as_ended(game)
        ended = [self._ended[pk] for pk in sorted(self._games)]
        format_ = formats.of_round(self._round)
        self._score = format_.score(self._round, ended, self._folds, counts=self._counts)

    def _prepare_ending(self, game: Game) -> None:
        ending, fold = self._endings.pop(game.pk, None), self._folds.get(game.pk)
        if fold and fold.length == game.length and not (game.has_ended or fold.state.ended):
            if ending is None or ending.length != game.length:
                ending = lifecycle.giving_up(game, fold.state)
            self._endings[game.pk] = ending

    def _as_ended(self, game: Game) -> Game:
        ended = copy(game)
        if ending := self._endings.get(game.pk):
            for name, value in ending.fields.items():
                setattr(ended, name, value)
        return ended


def _load(games: GameQuerySet) -> list[Game]:
    games = games.select_related("entry", "shared_layout")
    return many_games(games.prefetch_related(rosters(nameless=True)))
