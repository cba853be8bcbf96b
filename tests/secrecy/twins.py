"""What a room's scenes need to be played alike on a layout and on its twin."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

from games.engine import rules
from games.engine.layout import Layout
from games.engine.picture import picture
from games.engine.state import State
from tests.secrecy.recording import LAYOUT, twin_of
from tests.support.programs import wait_until
from tests.support.server import Server
from tests.support.visitor import cells_marked

# Both lie beside the opening, and so are the same on a twin layout.
SAFE, MINE = (0, 4), (1, 4)


def board_after(lines, *cells):
    """As a racer sees it, who has revealed these cells after the opening."""
    layout = Layout.from_lines(lines)
    state = State(layout.grid, layout.mines.bit_count(), layout=layout)
    for cell in (0, 0), *cells:
        state = rules.reveal(state, layout.grid.cell(*cell))
    return picture(state, sealed=True)


def _tells_them_apart(row, col):
    one, other = (board_after(lines, (row, col))[row][col] for lines in (LAYOUT, TWIN))
    return one != other and {one, other} <= set("12345678")


TWIN = twin_of(LAYOUT, board_after(LAYOUT, SAFE, MINE))
TELLING = next(cell for cell in cells_marked(LAYOUT, ".") if _tells_them_apart(*cell))
"""It opens alone on both layouts, as another number on each."""


@contextmanager
def twin_servers(tmp_path_factory):
    """Gives a function that plays `scene(server, layout, ...)` on both, and returns both results.

    They play side by side, so that they wait out their countdowns together.
    """
    with ExitStack() as stack, ThreadPoolExecutor(2) as threads:
        servers = [stack.enter_context(Server(tmp_path_factory.mktemp("twin"))) for _ in range(2)]

        def play(scene, **options):
            return list(threads.map(lambda *on: scene(*on, **options), servers, (LAYOUT, TWIN)))

        yield play
    for server in servers:
        assert "Traceback" not in server.log, server.log


def plant(server, game, lines):
    """Fix the shared layout of a game, before a socket has opened it or its room."""
    server.sql(
        "UPDATE games_sharedlayout SET mines = ?, opening = 0"
        " WHERE id = (SELECT shared_layout_id FROM games_game WHERE code = ?)",
        Layout.from_lines(lines).to_bytes(),
        game["id"],
    )


def ids_of(party):
    """What the server drew at random for this room."""
    return [party.link[name] for name in ("id", "invite", "join_code")] + [screen_key(party)]


def screen_key(party):
    return party.link["screen_url"].split("/")[2]


def wait_for_reviews(server):
    unreviewed = "SELECT 1 FROM games_game WHERE review_due_at IS NOT NULL"
    wait_until(lambda: not server.sql(unreviewed), what="the review")


def even_out_times(server):
    # Long enough ago that the lobby has stopped showing a loss, on both servers.
    server.sql("UPDATE games_game SET last_move_at = datetime('now', '-20 seconds')")
    server.sql("UPDATE games_game SET time_ms = 1000 WHERE ended_at IS NOT NULL")
