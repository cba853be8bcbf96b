"""What a program asks of the site that the scene left: every documented route and message."""

from collections import Counter

from tests.promises.scene import BEGINNER, ODD_NAMES, OLD_MOVE
from tests.support.visitor import PASSWORD, cells_marked

# Each game, and somebody who may see it.
_ENDED = {
    "ada": ["win", "loss", "private loss", "daily win", "co-op win", "duel win", "friends' win"],
    "bob": ["flagged win", "no-guess win", "hinted", "abandoned", "daily loss", "duel loss"],
    "cy": ["held win", "race second"],
    "mal": ["disqualified win"],
    "guest": ["guest's win"],
    "stranger": ["yesterday's win", "yesterday's daily", "race win"],
}
_OPEN = {
    "ada": ["running"],
    "bob": ["paused", "retry", "running race"],
    "dee": ["running daily"],
    "gus": ["running co-op"],
    "mal": ["unstarted"],
    "guest": ["guest's game"],
    "stranger": ["running", "rival's race"],
}
_TEAM, _RACE = "/api/rooms/{team room}", "/api/rooms/{race room}"


def steps(people):
    """Named, and with a count where a name comes again."""
    seen = Counter()
    for step in (
        *_read_games(),
        *_read_tables(),
        *_read_people(people),
        *_pages(),
        *_finish_the_running_game(),
        *_play_on(),
        *_rooms_carry_on(),
        *_a_new_room(),
        *_friends_and_duels(),
        *_accounts(),
    ):
        seen[step["name"]] += 1
        count = seen[step["name"]]
        yield {**step, "name": f"{step['name']} #{count}"} if count > 1 else step


def ask(who, request, **options):
    return {"name": f"{who}: {request}", "who": who, "request": request, **options}


def hear(who, socket, kind, **fields):
    until = {"type": kind, **fields}
    return {"name": f"{who}: {kind} from {socket}", "who": who, "socket": socket, "until": until}


def say(who, socket, kind, until, **fields):
    step = {"name": f"{who}: {kind} to {socket}", "who": who, "socket": socket}
    return {**step, "send": {"type": kind, **fields}, "until": until}


def move(who, game, kind, *cell, move_id=None, **fields):
    move_id = move_id or "-".join(map(str, (kind, *cell)))
    fields |= dict(zip(("row", "col"), cell, strict=False))
    return say(who, _socket(game), kind, {"id": move_id}, id=move_id, **fields)


def _socket(game):
    return f"/ws/games/{{{game}}}/"


def _api(game):
    return f"/api/games/{{{game}}}"


def _read_games():
    yield ask("stranger", "GET /")
    for who, games in (*_ENDED.items(), *_OPEN.items()):
        for game in games:
            yield ask(who, f"GET {_api(game)}")
    for who, game in ("ada", "loss"), ("gus", "co-op win"), ("bob", "hinted"), ("cy", "held win"):
        for route in "replay", "timeline", "result", "probabilities?move=1":
            yield ask(who, f"GET {_api(game)}/{route}")
    for game in "race win", "abandoned":
        yield ask("stranger", f"GET {_api(game)}/replay")
    for game in "private loss", "friends' win", "daily win", "running daily":
        yield ask("stranger", f"GET {_api(game)}")
    yield ask("mal", f"GET {_api('running')}")
    yield ask("ada", f"GET {_api('running')}/replay")


def _read_tables():
    for choice in "", "period=week", "period=day", "no_guess=true", "flagless=true", "page=2":
        yield ask("stranger", f"GET /api/leaderboards/beginner?{choice}")
    yield ask("ada", "GET /api/leaderboards/beginner?friends=true")
    yield ask("stranger", "GET /api/leaderboards/impossible")
    yield ask("stranger", "GET /api/duels/ratings")
    for who, choice in ("ada", ""), ("ada", "day=2026-06-09"), ("bob", "friends=true"):
        yield ask(who, f"GET /api/daily?{choice}")
    yield ask("stranger", "GET /api/daily")
    for who in "stranger", "dee":
        yield ask(who, "GET /api/lobby")
    yield hear("stranger", "/ws/lobby/", "miniature", id="{running}")
    yield hear("stranger", "/ws/lobby/", "lineup")
    yield hear("stranger", "/ws/lobby/best/", "best")


def _read_people(people):
    for who in "ada", "bob", "cy", "dee", "eve", "guest":
        yield ask(who, "GET /api/friends")
    for who in "ada", "guest", "stranger":
        yield ask(who, "GET /api/preferences")
    for name in "ada", "BOB", "Çy", "dee", "eve", "mal":
        yield ask("stranger", f"GET /api/players/{name}/live")
    for who, room in ("ada", "team"), ("gus", "team"), ("cy", "race"), ("bob", "duel"):
        yield ask(who, f"GET /api/rooms/{{{room} room}}")
    yield ask("mal", f"GET {_RACE}")
    yield hear("dee", "/ws/invitations/", "invitations")
    for who, name in ODD_NAMES.items():
        if who in people:
            yield ask(who, "POST /api/friends", json={"player": "dee"})
            yield ask("dee", f"POST /api/friends/{name}/accept")
            yield ask("stranger", f"GET /players/{name}/")
            yield from _log_in(f"{who} elsewhere", name)
            yield ask(f"{who} elsewhere", "GET /api/friends")


def _pages():
    for path in (
        *("/healthz", "/api/openapi.json", "/games/{running}/", "/games/{loss}/replay/"),
        *("/players/ada/", "/players/ada/live/", "/leaderboards/", "/leaderboards/expert/"),
        *("/daily/", "/daily/archive/", "/daily/2026-06-09/", "/lobby/", "/lobby/best/"),
        *("/friends/", "/rooms/", "/duels/", "/rooms/{race room}/rounds/1/"),
        *("/rooms/{race room}/invite.svg", "/accounts/settings/"),
        *("/accounts/games.csv", "/accounts/data.zip"),
    ):
        yield ask("bob", f"GET {path}")
    yield ask("stranger", "GET /rooms/{team room}/?invite={team invite}")
    for path in "", "games/game/", "games/heldwin/", "games/leader/", "players/player/":
        yield ask("root", f"GET /admin/{path}")


def _finish_the_running_game():
    socket = _socket("running")
    yield hear("ada", socket, "snapshot")
    # Were this flag taken for a new move, it would be back on the board.
    yield move("ada", "running", "flag", 0, 0, move_id=OLD_MOVE)
    yield say("ada", socket, "sync", {"type": "snapshot"})
    yield say("ada", socket, "ping", {"type": "pong"})
    yield hear("bob", socket, "snapshot")
    yield hear("ada", socket, "watchers", watchers=1)
    yield move("bob", "running", "reveal", 8, 4)
    yield move("ada", "running", "reveal", 9, 0)
    yield say("ada", socket, "reveal", {"type": "error"}, id="no cell")
    yield move("ada", "running", "flag", 2, 2)
    yield hear("bob", socket, "diff")
    yield move("ada", "running", "chord", 2, 3)
    yield move("ada", "running", "unflag", 2, 2)
    for cell in cells_marked(BEGINNER, "."):
        yield {**move("ada", "running", "reveal", *cell), "pause": 0.25}
    reviewed = {"json": {"result": {"review": "done"}}}
    yield ask("ada", f"GET {_api('running')}/result", until=reviewed)
    yield move("ada", "running", "flag", 0, 0, move_id=OLD_MOVE)
    yield move("ada", "running", "flag", 8, 8)
    yield ask("ada", "GET /api/leaderboards/beginner")
    yield {**move("ada", "running", "new"), "keep": {"next": ["game"]}}
    yield hear("bob", socket, "next_game")
    yield ask("ada", f"PATCH {_api('running')}", json={"visibility": "private"})
    yield hear("bob", socket, "the close")


def _play_on():
    yield move("bob", "paused", "reveal", 4, 4)
    yield move("bob", "paused", "resume")
    yield hear("bob", _socket("paused"), "snapshot")
    yield move("bob", "paused", "hint")
    yield move("bob", "paused", "pause")
    yield move("mal", "unstarted", "hint")
    yield move("mal", "unstarted", "reveal", 0, 4)
    yield move("guest", "guest's game", "reveal", 2, 3)
    yield hear("guest", _socket("guest's game"), "result")
    for who, game, request, body in (
        ("bob", "copy", f"POST {_api('loss')}/retry", {"move": 2}),
        ("dee", "expert", "POST /api/games", {"difficulty": "expert", "no_guess": True}),
        ("mal", "custom", "POST /api/games", {"rows": 6, "cols": 7, "replaces": "{unstarted}"}),
    ):
        yield ask(who, request, json=body, keep={game: ["json", "id"]})
        yield ask(who, f"GET {_api(game)}")
    yield ask("mal", f"GET {_api('unstarted')}")
    yield ask("mal", "POST /api/games", json={"difficulty": "impossible"})
    yield ask("dee", "POST /api/daily/attempt")
    yield move("dee", "running daily", "pause")
    yield ask("cy", "POST /api/daily/attempt?day=2026-06-09")
    yield ask("cy", "POST /api/daily/attempt", keep={"new daily": ["json", "id"]})
    yield ask("ada", "PUT /api/preferences", json={"theme": "light"})
    yield ask("ada", "GET /api/preferences")


def _rooms_carry_on():
    yield move("gus", "running co-op", "reveal", 2, 3, seen=2)
    yield ask("dee", f"DELETE {_TEAM}/invitations/mine")
    yield hear("dee", "/ws/invitations/", "invitations", invitations=[])
    yield ask("dee", f"POST {_TEAM}/join", json={"invite": "{team invite}", "watch": True})
    yield ask("mal", f"POST {_RACE}/join", json={"invite": "{race invite}"})
    yield ask("ada", f"POST {_TEAM}/start")
    racers = [{"is_connected": False}, {"is_connected": True}]
    yield hear("cy", "/ws/rooms/{race room}/", "room", members=racers)
    yield move("cy", "rival's race", "flag", 4, 4)
    yield hear("cy", "/ws/rooms/{race room}/", "standings")
    yield ask("bob", f"POST {_RACE}/end")

    socket = "/ws/rooms/{team room}/"
    # Until everybody has been told of both, the room would differ from run to run.
    for who, members in ("ada", [True, False]), ("bob", [True, True]):
        connected = [{"is_connected": each} for each in (*members, False, False, False)]
        yield hear(who, socket, "room", members=connected)
    yield say("ada", socket, "ping", {"type": "pong"})
    for kind, heard, fields in (
        ("cursor", "cursors", {"row": 1, "col": 2}),
        ("point", "point", {"row": 3, "col": 3}),
        ("react", "react", {"reaction": "gg"}),
    ):
        yield say("ada", socket, kind, None, **fields)
        yield hear("bob", socket, heard)


def _a_new_room():
    room = "/api/rooms/{new room}"
    rules = {"mode": "race", "difficulty": "beginner", "time_limit_s": 120}
    link = {"new room": ["json", "id"], "new invite": ["json", "invite"]}
    yield ask("bob", "POST /api/rooms", json=rules, keep=link)
    yield ask("bob", f"POST {room}/invitations", json={"player": "ada"})
    yield ask("bob", f"POST {room}/invitations", json={"player": "mal"})
    yield ask("gus", f"POST {room}/join", json={"invite": "{new invite}", "name": "Gustav"})
    yield ask("cy", f"POST {room}/join", json={"invite": "wrong"})
    yield ask(
        "cy", f"POST {room}/join", json={"invite": "{new invite}"}, keep={"cy": ["json", "you"]}
    )
    yield ask("gus", f"PATCH {room}/me", json={"is_ready": True})
    yield ask("gus", f"PATCH {room}", json={"lives": 5})
    yield ask("bob", f"PATCH {room}", json={"mode": "coop", "lives": 5, "visibility": "friends"})
    yield ask("bob", f"PATCH {room}/members/{{cy}}", json={"head_start_s": 3})
    yield ask("cy", f"PATCH {room}/me", json={"is_playing": False})
    yield ask("bob", f"DELETE {room}/members/{{cy}}")
    yield ask("bob", f"POST {room}/invite", keep={"newer invite": ["json", "invite"]})
    yield ask("bob", f"POST {room}/start", keep={"new co-op": ["json", "game", "id"]})
    yield ask("gus", f"GET {room}", keep={"gus": ["json", "you"]})
    yield ask("bob", f"PATCH {room}/members/{{gus}}", json={"is_host": True})
    yield ask("gus", f"DELETE {room}/me")


def _friends_and_duels():
    yield ask("ada", "POST /api/friends/Çy/accept")
    yield ask("root", "POST /api/friends", json={"player": "ada"})
    yield ask("mal", "POST /api/friends", json={"player": "ada"})
    yield ask("ada", "DELETE /api/blocks/mal")
    yield ask("mal", "POST /api/friends", json={"player": "ada"})
    yield ask("ada", "DELETE /api/friends/dee")
    yield ask("ada", "PUT /api/blocks/root")
    yield ask("root", "GET /api/friends")
    yield ask("guest", "POST /api/duels/queue")
    yield ask("mal", "POST /api/duels/queue")
    link = {"new duel": ["json", "room", "id"], "new duel's invite": ["json", "room", "invite"]}
    yield ask("dee", "POST /api/duels/queue", keep=link)
    yield ask("mal", "POST /api/duels/queue")
    yield ask("mal", "PATCH /api/rooms/{new duel}/me", json={"is_ready": True})
    yield ask("dee", "DELETE /api/duels/queue")


def _accounts():
    form = {"username": "ADA", "password1": PASSWORD, "password2": PASSWORD}
    yield ask("guest", "POST /accounts/signup/", form=form)
    yield ask("guest", "POST /accounts/signup/", form={**form, "username": "grace"})
    yield ask("guest", "GET /api/leaderboards/beginner")
    yield ask("guest", "GET /api/preferences")
    yield ask("guest", "POST /accounts/logout/")
    yield ask("guest", "GET /api/friends")
    yield from _log_in("eve elsewhere", "eve")
    yield from _log_in("ada elsewhere", "Ada")
    yield ask("ada elsewhere", "GET /api/preferences")


def _log_in(who, name):
    yield ask(who, "GET /")
    yield ask(who, "POST /accounts/login/", form={"username": name, "password": PASSWORD})
