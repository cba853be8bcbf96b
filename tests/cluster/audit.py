"""Compares what the database has stored for a game with what its players sent and were told."""

from collections import Counter
from typing import NamedTuple

from games.engine import checkpoint, packing
from games.engine.rules import fold

# A game keeps only its latest checkpoint and packed value. These keep each that is committed.
KEEP_HISTORY = """
    CREATE TABLE storm_history (kind text, game_id bigint, length integer, value bytea);
    CREATE INDEX ON storm_history (game_id);
    CREATE FUNCTION keep_checkpoint() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        INSERT INTO storm_history VALUES ('checkpoint', NEW.game_id, NEW.length, NEW.state);
        RETURN NULL;
    END $$;
    CREATE FUNCTION keep_pack() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        INSERT INTO storm_history VALUES ('pack', NEW.game_id, NEW.length, NEW.value);
        RETURN NULL;
    END $$;
    CREATE TRIGGER kept AFTER INSERT OR UPDATE ON games_checkpoint
        FOR EACH ROW EXECUTE FUNCTION keep_checkpoint();
    CREATE TRIGGER kept AFTER INSERT OR UPDATE ON games_packedlog
        FOR EACH ROW EXECUTE FUNCTION keep_pack();
"""


class Stored(NamedTuple):
    length: int
    rows: dict
    """By position."""
    pack: bytes | None
    checkpoints: list
    """The length and the value of every one that the game has had."""
    packs: list
    """Likewise."""

    @classmethod
    def read(cls, server, game_id):
        def history(kind):
            statement = "SELECT length, value FROM storm_history WHERE game_id = ? AND kind = ?"
            return server.sql(statement, game_id, kind)

        [(length,)] = server.sql("SELECT length FROM games_game WHERE id = ?", game_id)
        rows = server.sql(
            "SELECT position, client_id, kind, cell, elapsed_ms, seat, seen FROM games_move"
            " WHERE game_id = ?",
            game_id,
        )
        packs = server.sql("SELECT value FROM games_packedlog WHERE game_id = ?", game_id)
        pack = packs[0][0] if packs else None
        return cls(length, {r[0]: r[1:] for r in rows}, pack, *map(history, ("checkpoint", "pack")))

    @property
    def log(self):
        """The moves by position, from the rows where there are any."""
        packed = dict(enumerate(packing.unpack(self.pack))) if self.pack else {}
        loose = {position: packing.decode(row) for position, row in self.rows.items()}
        return dict(sorted((packed | loose).items()))


def complaints(stored, start, players):
    """`start` is the game's state before its first move."""
    positions = stored.log
    log = list(positions.values())
    if list(positions) != list(range(stored.length)):
        yield "the log has holes, or another length than its game says"
    for player in players:
        yield from _of_moves(log, start.grid, player)
    for length, value in stored.packs:
        if list(packing.unpack(value)) != log[:length]:
            yield f"the first {length} moves were packed as other moves"
    state, folded = start, 0
    for length, value in sorted(stored.checkpoints):
        state, folded = fold(state, (move.action for move in log[folded:length])), length
        if length > len(log) or checkpoint.load(start, value) != state:
            yield f"the checkpoint at {length} is not the fold of the log"


def _of_moves(log, grid, player):
    times = Counter(move.client_id for move in log)
    theirs = [move for move in log if move.client_id in player.sent]
    logged = [(a.kind.value, *grid.position(a.cell)) for _, a in theirs]
    if wrong := [move_id for move_id in player.answered if times[move_id] != 1]:
        yield f"{len(wrong)} answered moves are not in the log once"
    elif [move.client_id for move in theirs] != list(player.sent):
        yield "one socket's moves were applied out of order"
    elif logged != [(move["type"], move["row"], move["col"]) for move in player.sent.values()]:
        yield "a move is logged as another than was sent"
