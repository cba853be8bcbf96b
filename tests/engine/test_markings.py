"""Co-op's facts for each cell give the answers that its whole history would."""

from hypothesis import given, settings

from games.core import wire
from games.engine import checkpoint, rules
from games.engine.grid import each, grid_of
from games.engine.state import Action, Kind, State, Status
from games.rooms.formats import coop
from tests.engine.teams import SEATS, team_games


def history_of(start, actions):
    """The last state, and for each move its seq, its seat, and the cells it marked and opened."""
    state, history = start, []
    for action in actions:
        before, state = state, rules.play(state, action).state
        marked = (before.flags ^ state.flags) | (before.hit ^ state.hit)
        history.append((state.seq, action.seat, marked, before.opened ^ state.opened))
    return state, history


def last_to_mark(history, cell):
    return max((seq, seat) for seq, seat, marked, _ in history if marked >> cell & 1)


@settings(max_examples=60)
@given(team_games())
def test_a_chord_is_overtaken_by_any_marking_beside_it_that_another_seat_made_unseen(game):
    state, history = history_of(*game)

    for cell in range(state.grid.size):
        around = state.grid.neighbours(cell)
        for me in range(SEATS):
            by_others = [seq for seq, seat, marked, _ in history if seat != me and marked & around]
            for seen in range(state.seq + 1):
                is_overtaken = rules.is_overtaken(state, Action(Kind.CHORD, cell, 0, me, seen))
                assert is_overtaken == any(seq > seen for seq in by_others)


@given(team_games())
def test_a_flag_is_that_of_whoever_placed_it_last_and_the_newest_is_listed_first(game):
    state, history = history_of(*game)

    placed = sorted((*last_to_mark(history, cell), cell) for cell in each(state.flags))

    assert wire._flag_owners(state._replace(status=Status.PLAYING)) == [
        (*state.grid.position(cell), seat) for _, seat, cell in reversed(placed)
    ]


@given(team_games())
def test_each_seat_is_credited_with_what_it_opened_flagged_rightly_and_hit(game):
    state, history = history_of(*game)

    def own(cells, me):
        return [cell for cell in each(cells) if last_to_mark(history, cell)[1] == me]

    assert coop.shares_of(state, range(SEATS)) == [
        {
            "seat": me,
            "opened": sum(opened.bit_count() for _, seat, _, opened in history if seat == me),
            "flags": len(own(state.flags & state.layout.mines, me)),
            "hit": list(map(state.grid.position, own(state.hit, me))),
        }
        for me in range(SEATS)
    ]


def test_what_is_remembered_does_not_grow_with_the_moves():
    toggles = [Action((Kind.FLAG, Kind.UNFLAG)[n % 2], 7, seat=n % 3) for n in range(4000)]
    start = State(grid_of(9, 9), 10, cooperative=True)

    early, late = rules.fold(start, toggles[:10]), rules.fold(start, toggles)

    assert len(late.last_marking.to_bytes()) == len(early.last_marking.to_bytes())


@given(team_games())
def test_a_fold_that_goes_through_a_checkpoint_at_every_move_ends_in_the_same_state(game):
    start, actions = game
    state = start

    for action in actions:
        played = rules.play(state, action).state
        state = checkpoint.load(start, checkpoint.dump(played))
        assert state == played

    assert state == rules.fold(start, actions)


def test_a_checkpoint_holds_every_field_that_a_move_can_change():
    settled_at_the_start = {"grid", "mines", "lives", "layout", "cooperative"}
    stored = {*checkpoint._CELL_SETS, *checkpoint._PLAIN, "status", "opened_by", "last_marking"}

    assert set(State._fields) == settled_at_the_start | stored
