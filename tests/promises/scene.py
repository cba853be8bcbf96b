"""Two days on a new site, which leave it with every kind of thing that it stores."""

from datetime import UTC, datetime

from tests.support import daily
from tests.support.programs import wait_until
from tests.support.rooms import Party
from tests.support.visitor import PASSWORD, Visitor, cells_marked

OPENING_MS = int(datetime(2026, 6, 9, 9, tzinfo=UTC).timestamp() * 1000)
SMALL = ("*....", ".....", "...*.", ".....", "*....")
BEGINNER = (
    *("*........", "......*..", "..*......", ".........", "*....*..*"),
    *(".........", "..*...*..", ".........", "*.......*"),
)
OLD_MOVE = "sent before the upgrade"
# Not every release lets these sign up, but each must keep those who did.
ODD_NAMES = {"twin": "\u0430da", "padded": "ada\u3164"}


class Scene:
    """`people` holds the visitors, and `ids` what the server chose at random, by our own names."""

    def __init__(self, server):
        self.server = server
        self.people, self.ids = {}, {}

    def play(self):
        self._sign_up()
        self._relate()
        self._win("yesterday's win", self.ada, pace=0.5)
        self._daily("yesterday's daily", self.ada, wins=True)
        self._settle()
        self.server.pass_time(24 * 3600)
        self._finished_games()
        self._finished_rounds()
        self._duel()
        self._settle()
        self._moderate()
        self._leave_running()
        self._settle()

    def _sign_up(self):
        self.server.manage(
            *("createsuperuser", "--noinput", "--username", "root", "--email", "root@example.org"),
            DJANGO_SUPERUSER_PASSWORD=PASSWORD,
        )
        for who in "root", "gus", "guest":
            self.people[who] = Visitor(self.server)
        self._submit(self.people["root"], "/accounts/login/", username="root", password=PASSWORD)
        for who in "ada", "bob", "cy", "dee", "eve", "mal":
            self.people[who] = Visitor(self.server).sign_up("Çy" if who == "cy" else who)
        self.ada, self.bob, self.cy, self.dee = (
            self.people[who] for who in ("ada", "bob", "cy", "dee")
        )
        for who, name in ODD_NAMES.items():
            visitor = Visitor(self.server)
            form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
            if visitor.post("/accounts/signup/", data=form).is_redirect:
                self.people[who] = visitor

    def _relate(self):
        self.ada.befriend(self.bob)
        self.ada.befriend(self.dee)
        self.cy.post("/api/friends", json={"player": "ada"}).raise_for_status()
        self.ada.post("/api/friends", json={"player": "root"}).raise_for_status()
        self.ada.send("PUT", "/api/blocks/mal").raise_for_status()
        for who, theme in ("ada", "dark"), ("guest", "light"):
            chosen = {"theme": theme, "zoom": 1.25, "sound": False}
            self.people[who].send("PUT", "/api/preferences", json=chosen).raise_for_status()
        settings = {"default_visibility": "friends", "email": "dee@example.org"}
        self._submit(self.dee, "/accounts/settings/", **settings, password=PASSWORD)

    def _finished_games(self):
        ada, bob = self.ada, self.bob
        self._win("win", ada, pace=0.75)
        self._win("flagged win", bob, ("flag", 0, 0), pace=0.6)
        self._win("friends' win", self.dee, pace=0.9)
        self._win("guest's win", self.people["guest"], pace=0.7)
        self._win("banned win", self.people["eve"], pace=0.4)
        self._win("held win", self.cy, pace=0.001)
        self._win("disqualified win", self.people["mal"], pace=0.001)
        self.ids["guest's name"] = self._snapshot("guest's win")["players"][0]

        opening = ("reveal", 0, 4)
        self._play("loss", ada, opening, ("flag", 1, 1), ("flag", 2, 3), ("reveal", 0, 0))
        self._play("private loss", ada, opening, ("reveal", 2, 3), visibility="private")
        self._play("hinted", bob, opening, ("hint",), ("reveal", 2, 3))
        self._play("abandoned", bob, opening, ("new",))
        retry = bob.post(f"/api/games/{self.ids['loss']}/retry", json={"move": 1})
        self._move(bob, self._keep("retry", retry.raise_for_status().json()), ("flag", 2, 3))

        dealt = self._keep("no-guess win", bob.new_game(difficulty="beginner", no_guess=True))
        self._move(bob, dealt, ("reveal", 4, 4))
        self._clear(bob, dealt)
        self._daily("daily win", ada, wins=True)
        self._daily("daily loss", bob, wins=False)

    def _finished_rounds(self):
        ada, bob, gus, mal = (self.people[who] for who in ("ada", "bob", "gus", "mal"))
        self.team = Party(ada, bob, rows=5, cols=5, mines=3, no_guess=False, lives=2)
        self.team.admit(gus, name="Gus <b>")
        self.team.admit(self.cy, watch=True)
        self.ids["gus's name"] = self.team.member(gus)["player"]
        game = self._start_coop("co-op win")
        self._move(gus, game, ("flag", 0, 0), ("reveal", 2, 3))
        self._clear(bob, game)
        self.team.wait_for_close()

        self.race = Party(bob, self.cy, mal, mode="race", penalty_s=5, open_boards=True)
        self.race.do("DELETE", self.race.path_of(mal))
        self.race.people.remove(mal)
        self.race.do("PATCH", self.race.path_of(self.cy), head_start_s=2)
        first, second = self._start_race("race win", "race second")
        self._hit_a_mine(self.cy, second)
        self._clear(bob, first)
        self._clear(self.cy, second)
        self.race.wait_for_close()
        for name, party in ("team", self.team), ("race", self.race):
            self.ids[f"{name} room"] = party.link["id"]
            self.ids[f"{name} invite"] = party.link["invite"]

    def _duel(self):
        for visitor in self.ada, self.bob, self.ada:
            room = visitor.post("/api/duels/queue").json()["room"]
        self.ids["duel room"], self.ids["duel invite"] = room["id"], room["invite"]
        api = f"/api/rooms/{room['id']}"
        for visitor in self.ada, self.bob:
            visitor.send("PATCH", f"{api}/me", json={"is_ready": True}).raise_for_status()
        won = self._keep("duel win", self.ada.get(api).json()["game"])
        lost = self._keep("duel loss", self.bob.get(api).json()["game"])
        self.server.pass_time(5)
        self._clear(self.bob, lost, at_most=3)
        self._clear(self.ada, won)
        wait_until(lambda: self.ada.get(api).json()["round"]["is_over"], what="the duel to close")

    def _moderate(self):
        [(win,)] = self.server.sql(
            "SELECT id FROM games_game WHERE code = ?", self.ids["disqualified win"]
        )
        [(eve,)] = self.server.sql("SELECT id FROM players_player WHERE username = 'eve'")
        root = self.people["root"]
        self._submit(root, "/admin/games/heldwin/", action="disqualify", _selected_action=win)
        self._submit(root, "/admin/players/player/", action="ban", _selected_action=eve)

    def _leave_running(self):
        """All within the last minute, so that the lobby shows them."""
        ada, dee, opening = self.ada, self.dee, ("reveal", 0, 4)
        self._play("unstarted", self.people["mal"])
        self._play("paused", self.bob, opening, ("flag", 0, 0), ("pause",))
        self._play("guest's game", self.people["guest"], opening)
        self._clear(dee, self._keep("running daily", daily.begin(dee)), at_most=2)
        self._move(self.people["gus"], self._start_coop("running co-op"), ("flag", 0, 0))
        _, second = self._start_race("running race", "rival's race")
        self._clear(self.cy, second, at_most=1)

        running = self._beginner("running", ada)
        with ada.join(running) as socket:
            socket.move("reveal", 0, 3)
            self.server.pass_time(1)
            socket.move("flag", 0, 0, id=OLD_MOVE)
            socket.move("unflag", 0, 0)
        self.team.do("POST", "/invitations", player="dee")
        self.people["mal"].post("/api/duels/queue").raise_for_status()

    def _settle(self):
        unreviewed = "SELECT 1 FROM games_game WHERE review_due_at IS NOT NULL"
        self.server.pass_time(1)
        wait_until(lambda: not self.server.sql(unreviewed), seconds=120, what="the reviews")

    def _submit(self, visitor, path, **form):
        response = visitor.post(path, data=form)
        assert response.is_redirect, response.text

    def _keep(self, name, game):
        self.ids[name] = game["id"]
        return game

    def _snapshot(self, name):
        return self.ada.get(f"/api/games/{self.ids[name]}").json()

    def _beginner(self, name, visitor):
        game = self._keep(name, visitor.new_game())
        self.server.plant(game["id"], list(BEGINNER))
        return game

    def _play(self, name, visitor, *moves, **settings):
        self._move(visitor, self._keep(name, visitor.game_on(*SMALL, **settings)), *moves)

    def _win(self, name, visitor, *moves, pace):
        game = self._beginner(name, visitor)
        self._move(visitor, game, ("reveal", 0, 3), *moves, pace=pace)
        self._clear(visitor, game, pace=pace)

    def _daily(self, name, visitor, *, wins):
        game = self._keep(name, daily.begin(visitor))
        (self._clear if wins else self._hit_a_mine)(visitor, game)

    def _start_coop(self, name):
        game = self._keep(name, self.team.start()[0])
        self.server.plant(game["id"], list(SMALL))
        self._move(self.ada, game, ("reveal", 0, 4))
        return game

    def _start_race(self, *names):
        games = [self._keep(*pair) for pair in zip(names, self.race.start(), strict=True)]
        self.server.pass_time(6)
        return games

    def _hit_a_mine(self, visitor, game):
        self._move(visitor, game, ("reveal", *cells_marked(self.server.layout(game["id"]), "*")[0]))

    def _move(self, visitor, game, *moves, pace=1):
        with visitor.join(game) as socket:
            for move in moves:
                self.server.pass_time(pace)
                answer = socket.move(*move)
                assert answer["type"] != "error", answer

    def _clear(self, visitor, game, *, pace=1, at_most=None):
        safe = cells_marked(self.server.layout(game["id"]), ".")
        with visitor.join(game) as socket:
            hidden = [(row, col) for row, col in safe if socket.board[row][col] == "#"]
            for row, col in hidden[:at_most]:
                if socket.board[row][col] == "#":
                    self.server.pass_time(pace)
                    assert socket.move("reveal", row, col)["type"] == "diff"
