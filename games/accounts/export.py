"""A player's own data, to take away. It holds no layout, and no figure of a sealed one."""

import csv
import json
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from io import TextIOWrapper
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.serializers.json import DjangoJSONEncoder

from games.common.figures import figures_of
from games.leaderboards.ranking import why_unranked
from games.models import Game, Move, Rating
from games.players import friends
from games.players.models import Player

# Without the byte-order mark, Excel garbles names that are not ASCII.
GAMES_ENCODING = "utf-8-sig"

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")
_STORED_COLUMNS = (
    *("created_at", "ended_at", "mode", "difficulty", "rows", "cols", "mines", "no_guess"),
    *("visibility", "status", "time_ms", "clicks", "flagless"),
)
_GAME_COLUMNS = (
    *("game", *_STORED_COLUMNS),
    *("bbbv", "solved_bbbv", "bbbv_per_s", "efficiency", "ranked", "players"),
)


def write_games(player: Player, file: IO[str]) -> None:
    _write_csv(file, _GAME_COLUMNS, map(_game_row, _games(player)))


def write_archive(player: Player, file: IO[bytes]) -> None:
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:

        def opened(name: str, encoding: str = "utf-8") -> IO[str]:
            return TextIOWrapper(archive.open(name, "w"), encoding=encoding, newline="")

        with opened("account.json") as text:
            json.dump(_account(player), text, cls=DjangoJSONEncoder, indent=2, ensure_ascii=False)
        with opened("games.csv", GAMES_ENCODING) as text:
            write_games(player, text)
        with opened("moves.csv") as text:
            _write_csv(text, ("game", "move", "kind", "row", "col", "elapsed_ms"), _moves(player))


def as_text(value: object) -> object:
    """Keeps a spreadsheet from running a cell as a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value


def _cell(value: object) -> object:
    # Spreadsheets take a time with a zone for text.
    if isinstance(value, datetime):
        return f"{value.astimezone(UTC):%Y-%m-%d %H:%M:%S}"
    return as_text(value)


def _write_csv(file: IO[str], header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    writer = csv.writer(file)
    writer.writerow(header)
    writer.writerows(map(_cell, row) for row in rows)


def _games(player: Player) -> Iterator[Game]:
    games = Game.objects.filter(pk__in=player.seats.values("game"), length__gt=0)
    return games.with_seats().defer("layout", "review").order_by("pk").iterator(chunk_size=500)


def _game_row(game: Game) -> list[object]:
    figures = figures_of(game)
    return [
        game.code,
        *(getattr(game, column) for column in _STORED_COLUMNS),
        figures.bbbv,
        figures.solved_bbbv,
        figures.speed and round(figures.speed, 3),
        figures.efficiency and round(figures.efficiency, 1),
        why_unranked(game) is None,
        game.player_names,
    ]


def _moves(player: Player) -> Iterator[Sequence[object]]:
    """Only the player's own: in co-op, the rest are other people's."""
    seats = player.seats.order_by("game_id").values_list(
        "game", "number", "game__code", "game__cols"
    )
    for game_id, seat, code, cols in seats:
        moves = Move.objects.filter(game=game_id, seat=seat).order_by("position")
        for position, kind, cell, ms in moves.values_list("position", "kind", "cell", "elapsed_ms"):
            row, col = (None, None) if cell is None else divmod(cell, cols)
            yield code, position + 1, kind, row, col, ms


def _account(player: Player) -> dict[str, Any]:
    def names(players: Iterable[Player]) -> list[str]:
        return [other.name for other in players]

    rating = Rating.objects.filter(player=player)
    return {
        "username": player.username,
        "email": player.email,
        "joined": player.date_joined,
        "last_login": player.last_login,
        "default_visibility": player.default_visibility,
        "preferences": player.preferences,
        "friends": names(friends.friends_of(player)),
        "requests_received": names(friends.asking(player)),
        "requests_sent": names(friends.asked_by(player)),
        "blocked": names(friends.blocked_by(player)),
        "rooms": list(player.memberships.values_list("room__code", flat=True)),
        "rating": rating.values("points", "mu", "sigma", "wins", "draws", "losses").first(),
    }
