"""The page's rules and the server's engine, on the same random games."""

from collections import Counter
from random import Random

import pytest

from games.engine import rules
from games.engine.difficulty import PRESETS
from games.engine.grid import cells_of, grid_of
from games.engine.layout import Layout
from games.engine.measures import measure
from games.engine.picture import picture
from games.engine.state import Action, Kind, State, Status
from tests.support.visitor import cells_marked

PLAY = """games => games.map(({layout, moves}) => {
    const size = {rows: layout.length, cols: layout[0].length};
    const under = Mines.layouts.of(size, (row, col) => layout[row][col] === "*");
    const start = moves.find(move => move.type === "reveal");
    let game = Mines.referee.begin(size, {under, start: [start.row, start.col]});
    const steps = moves.map(move => {
        game = Mines.referee.play(game, move, 0);
        return [game.board, game.status, game.seq];
    });
    const {time_ms, ...figures} = Mines.referee.figures(game);
    return {steps, figures: {...figures, ...Mines.referee.details(game)}};
})"""


@pytest.fixture
def page(new_page):
    page = new_page()
    page.goto("/practice/")
    return page


def any_click(random, state, care):
    """A careful player opens safe cells, flags mines, and chords open numbers."""
    kind = random.choice(["reveal", "reveal", "flag", "flag", "chord", "chord", "unflag"])
    layout, shown = state.layout.to_lines(), picture(state)
    wise = {
        "reveal": set(cells_marked(layout, ".")) & set(cells_marked(shown, "#")),
        "flag": set(cells_marked(layout, "*")),
        "chord": set(cells_marked(shown, "12345678")),
        "unflag": set(cells_marked(layout, ".")) & set(cells_marked(shown, "F")),
    }[kind]
    cells = sorted(wise) if wise and random.random() < care else cells_marked(layout, ".*")
    return kind, *random.choice(cells)


def any_game(random):
    """Its moves, and what the engine makes of them."""
    grid = grid_of(random.randint(5, 9), random.randint(5, 12))
    mines = random.sample(range(grid.size), random.randint(1, grid.size // 3))
    layout, care = Layout(grid, cells_of(mines)), random.choice([0.7, 0.95, 1])
    state = State(grid, len(mines), layout=layout)
    first = ("reveal", *random.choice(cells_marked(layout.to_lines(), ".")))
    moves, steps = [], []
    while not state.ended:
        kind, row, col = any_click(random, state, care) if moves else first
        state = rules.play(state, Action(Kind(kind), grid.cell(row, col))).state
        moves.append({"type": kind, "row": row, "col": col})
        steps.append([picture(state), state.status, state.seq])
    kinds = Counter(move["type"] for move in moves)
    figures = {
        **measure(layout)._replace(zini=None)._asdict(),
        "opens": kinds["reveal"],
        "flags": kinds["flag"] + kinds["unflag"],
        "chords": kinds["chord"],
        "clicks": state.clicks,
        "flagless": not state.used_flags,
        "bbbv": layout.bbbv,
        "solved_bbbv": layout.solved_bbbv(state.opened),
    }
    return {"layout": layout.to_lines(), "moves": moves}, {"steps": steps, "figures": figures}


def test_both_give_the_same_board_after_every_move_and_the_same_figures(page):
    random = Random(0)
    games, expected = zip(*(any_game(random) for _ in range(300)), strict=True)

    for played, engines in zip(page.evaluate(PLAY, list(games)), expected, strict=True):
        assert played == engines
    endings = Counter(each["steps"][-1][1] for each in expected)
    assert endings[Status.WON] > 50 and endings[Status.LOST] > 50


def test_a_deal_spares_the_first_click_and_meets_the_floor_as_the_servers_does(page):
    crowded = [{"rows": 5, "cols": 5, "mines": mines, "min_bbbv": 0} for mines in (16, 17, 24)]
    kinds = [board._asdict() for board in PRESETS.values()] + crowded
    deal = "kind => Array.from({length: 12}, () => Mines.layouts.deal(kind, [2, 3]))"

    for kind in kinds:
        dealt = page.evaluate(deal, kind)
        for under in dealt:
            layout = Layout.from_lines(under)
            assert (layout.grid.rows, layout.grid.cols) == (kind["rows"], kind["cols"])
            assert layout.mines.bit_count() == kind["mines"]
            assert layout.bbbv >= kind["min_bbbv"]
            assert under[2][3] in ("0" if kind not in crowded[1:] else "012345678")
        assert len(set(map(tuple, dealt))) > 1 or kind in (crowded[0], crowded[2])
