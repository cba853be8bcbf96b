"""The order of the solver's queue, and whom it turns away."""

import pytest

from games.runtime import shares
from games.runtime.shares import SITE, Busy, Caller, Queue, Ticket, Usage

FLOODER, CLASSMATE, STRANGER = Caller(1, "school"), Caller(2, "school"), Caller(3, "home")


@pytest.fixture
def usage():
    return Usage()


@pytest.fixture
def queue(usage):
    return Queue(usage, per_player=1, per_address=2)


def ask(queue, caller, expected=0.0):
    """Whether it starts at once."""
    ticket = Ticket(caller, expected)
    queue.check_share(ticket, seconds=5, now=0)
    queue.waiting.append(ticket)
    return queue.admit_next(0) is ticket


def next_after_all_end(queue, now=0):
    queue.running.clear()
    return queue.admit_next(now).caller


def test_a_player_leaves_a_place_to_their_address_and_an_address_to_the_rest(queue):
    callers = [FLOODER, FLOODER, CLASSMATE, Caller(4, "school"), STRANGER, Caller(5, "office")]

    assert [ask(queue, caller) for caller in callers] == [True, False, True, False, True, False]


def test_a_player_is_one_player_from_any_address(queue):
    assert [ask(queue, Caller(1, address)) for address in ("school", "phone")] == [True, False]


def test_the_address_that_has_had_least_goes_first_and_then_the_player(queue, usage):
    usage.charge(FLOODER, 2, now=0)
    usage.charge(STRANGER, 1, now=0)
    queue.waiting += [Ticket(FLOODER), Ticket(CLASSMATE), Ticket(STRANGER)]

    assert [next_after_all_end(queue) for _ in range(3)] == [STRANGER, CLASSMATE, FLOODER]


def test_among_newcomers_the_smaller_call_goes_first(queue):
    queue.waiting += [Ticket(FLOODER, expected=1), Ticket(CLASSMATE, expected=0.001)]

    assert next_after_all_end(queue) == CLASSMATE


def test_usage_halves_and_is_forgotten(usage):
    usage.charge(FLOODER, 4, now=0)
    assert usage.of_player(FLOODER, now=2 * shares.HALF_LIFE_SECONDS) == 1

    usage.charge(STRANGER, 1, now=1000)

    assert usage.of_player(FLOODER, now=0) == usage.of_address(FLOODER, now=0) == 0


def test_a_call_that_cannot_end_in_time_behind_its_players_others_is_refused(queue):
    for _ in range(3):
        ask(queue, FLOODER, expected=1.3)

    with pytest.raises(Busy, match="your other requests"):
        ask(queue, FLOODER, expected=1.3)
    assert not ask(queue, FLOODER, expected=0.1)
    assert ask(queue, CLASSMATE, expected=1.3)


def test_a_call_that_need_not_wait_is_tried_however_long_it_should_take(queue):
    assert ask(queue, FLOODER, expected=60)


def test_many_guests_fill_the_share_of_their_address_but_do_not_shut_out_a_small_call(queue):
    for guest in range(100, 106):
        ask(queue, Caller(guest, "school"), expected=1.3)

    with pytest.raises(Busy, match="your network"):
        ask(queue, Caller(106, "school"), expected=1.3)
    assert ask(queue, STRANGER, expected=1.3)
    ask(queue, CLASSMATE, expected=0.002)
    assert next_after_all_end(queue) == CLASSMATE


def test_calls_of_unknown_cost_are_counted(queue):
    for _ in range(shares.MAX_CALLS_PER_PLAYER):
        ask(queue, FLOODER)
    with pytest.raises(Busy, match="your other requests"):
        ask(queue, FLOODER)

    for _ in range(shares.MAX_CALLS_AHEAD_PER_ADDRESS):
        ask(queue, Caller(None, "library"))
    with pytest.raises(Busy, match="your network"):
        ask(queue, Caller(None, "library"))


def test_the_sites_own_calls_are_never_refused(queue):
    for _ in range(100):
        ask(queue, SITE, expected=1)

    assert len(queue.running + queue.waiting) == 100
