"""Whatever a player does, in whatever order, nobody sees a game that their choice forbade."""

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.support import daily
from tests.support.boards import PROVABLE, lose
from tests.support.rooms import Party
from tests.support.server import Server
from tests.support.visitor import PASSWORD, Visitor, cells_marked

NARROWING = ("public", "friends", "private")
audiences = st.sampled_from(NARROWING)
ENDED = ("won", "lost", "abandoned")


def narrowest(*choices):
    return max(choices, key=NARROWING.index)


class Player(RuleBasedStateMachine):
    """Keeps, for each game, the widest audience that the player has allowed it."""

    def __init__(self, server, stranger, friend, public_game):
        super().__init__()
        self.server, self.public_game = server, public_game
        self.stranger, self.friend = stranger, friend
        self.me = Visitor(server)
        self.choice = "public"
        self.allowed = {}
        self.board = self.asked_for = self.party = None

    @initialize(has_account=st.booleans(), choice=audiences)
    def open_play(self, has_account, choice):
        if has_account:
            self.me.sign_up().befriend(self.friend)
        self.take(self.me.new_game())
        self.change_the_setting(choice, at_the_board=False)

    @rule(choice=audiences, at_the_board=st.booleans())
    def change_the_setting(self, choice, at_the_board):
        if self.me.name and not at_the_board:
            form = {"default_visibility": choice, "initial-default_visibility": self.choice}
            assert self.me.post("/accounts/settings/", data=form).status_code == 302
            if choice == self.choice:
                return
        else:
            beside = {"game": self.board["id"]} if at_the_board else {}
            sent = self.me.send("PUT", "/api/visibility", json={"visibility": choice, **beside})
            sent.raise_for_status()
        if at_the_board:
            self.asked_for = None
        self.chose(choice)

    @rule()
    def open_a_cell(self):
        with self.me.join(self.board) as socket:
            if socket.status == "ready":
                socket.move("reveal", 4, 4)

    @rule()
    def press_new(self):
        with self.me.join(self.board) as socket:
            new = socket.move("new")
        self.take({**new, "id": new["game"]}, self.asked_for)

    @rule()
    def choose_another_board(self):
        game = self.me.new_game(difficulty="beginner", replaces=self.board["id"], no_wider=True)
        self.take(game, self.asked_for)

    @rule(audience=audiences)
    def ask_for_an_audience_as_a_program(self, audience):
        self.take(self.me.new_game(difficulty="beginner", visibility=audience), audience)
        self.allowed[self.board["id"]] = audience
        assert self.is_seen_by(self.stranger, self.board["id"]) == (audience == "public")

    @rule()
    def start_afresh(self):
        self.take(self.me.new_game())
        assert self.is_seen_by(self.stranger, self.board["id"]) == (self.choice == "public")

    @rule()
    def lose_and_retry(self):
        self.open_a_cell()
        with self.me.join(self.board) as socket:
            if socket.status == "playing":
                socket.move("reveal", *cells_marked(self.server.layout(self.board["id"]), "*")[0])
        source = self.board["id"]
        self.take(self.retry(source), self.asked_for)
        self.allowed[self.board["id"]] = narrowest(self.choice, self.allowed[source])

    @rule()
    def retry_a_strangers_game(self):
        self.take(self.retry(self.public_game["id"]))

    @precondition(lambda self: self.me.name)
    @rule(guests_choice=st.none() | audiences)
    def log_in_on_another_device(self, guests_choice):
        device = Visitor(self.server)
        waiting = device.new_game()
        if guests_choice:
            device.send("PUT", "/api/visibility", json={"visibility": guests_choice})
        form = {"username": self.me.name, "password": PASSWORD}
        assert device.post("/accounts/login/", data=form).status_code == 302
        device.name, self.me = self.me.name, device
        if narrowest(self.choice, guests_choice or "public") != self.choice:
            self.chose(guests_choice)
        self.take(waiting)

    @precondition(lambda self: self.me.name)
    @rule()
    def begin_the_daily(self):
        self.allowed.setdefault(daily.begin(self.me)["id"], self.choice)

    @rule(mode=st.sampled_from(["coop", "race"]), is_late=st.booleans())
    def play_in_a_room(self, mode, is_late):
        self.end_the_round()
        self.party = Party(Visitor(self.server), mode=mode, open_boards=True)
        if is_late and mode == "coop":
            self.party.start()
            self.party.admit(self.me)
        else:
            self.party.admit(self.me)
            self.party.start()
        self.allowed[self.party.seen_by(self.me)["game"]["id"]] = self.choice

    @rule()
    def end_the_round(self):
        if self.party:
            self.party.do("POST", "/end")
            self.party.do("DELETE", "/me", by=self.me)
        self.party = None

    @invariant()
    def nobody_sees_what_was_forbidden(self):
        for game_id, allowed in self.allowed.items():
            assert allowed == "public" or not self.is_seen_by(self.stranger, game_id)
            assert allowed != "private" or not self.is_seen_by(self.friend, game_id)

    def teardown(self):
        lobby = self.stranger.get("/api/lobby").text
        assert not [id for id, to in self.allowed.items() if to != "public" and id in lobby]

    def take(self, game, asked_for=None):
        self.board, self.asked_for = game, asked_for
        self.allowed[game["id"]] = narrowest(self.choice, asked_for or "public")

    def chose(self, choice):
        """A game that has ended stays as it is, and only a solo board that waits may widen."""
        self.choice = choice
        for game_id, allowed in self.allowed.items():
            [(mode, status)] = self.server.sql(
                "SELECT mode, status FROM games_game WHERE code = ?", game_id
            )
            is_bound = game_id == self.board["id"] and self.asked_for in ("friends", "private")
            if (mode, status) == ("solo", "ready") and not is_bound:
                self.allowed[game_id] = choice
            elif status not in ENDED:
                self.allowed[game_id] = narrowest(allowed, choice)
        # A narrowing of the game replaces what was asked for it.
        if self.asked_for and narrowest(self.asked_for, choice) != self.asked_for:
            self.asked_for = None

    def retry(self, game_id):
        return (
            self.me.post(f"/api/games/{game_id}/retry", json={"move": 1}).raise_for_status().json()
        )

    def is_seen_by(self, viewer, game_id):
        status = viewer.get(f"/api/games/{game_id}").status_code
        assert status in (200, 404)
        return status == 200


@pytest.mark.fuzz
@pytest.mark.timeout(900)
def test_no_sequence_shows_a_game_more_widely_than_was_chosen(tmp_path):
    with Server(tmp_path) as server:
        stranger, friend = (Visitor(server).sign_up() for _ in range(2))
        for visitor in stranger, friend:  # Only those who have finished it may see the daily.
            daily.lose(visitor)
        public_game, _ = lose(Visitor(server), PROVABLE)

        run_state_machine_as_test(
            lambda: Player(server, stranger, friend, public_game),
            settings=settings(max_examples=25, stateful_step_count=14),
        )

    assert "Traceback" not in server.log, server.log
