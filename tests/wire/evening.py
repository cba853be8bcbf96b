"""The steps of an evening in an owned room: its door, each format of event, and its screen."""

from datetime import UTC, datetime

from games.rooms.near import WHOLE_UP_TO
from tests.promises.tour import ask, hear, move, say
from tests.support.visitor import cells_marked

_ROOM = "/api/rooms/{club}"
_NEAR = "/ws/rooms/{club}/?view=near"
_SCREEN = "/ws/screens/{screen key}/"
_PAST_A_COUNTDOWN = 5


def steps(site, ids):
    yield from _arrivals(ids)
    yield from _a_series(site, ids)
    yield from _an_arena()
    yield from _a_crowd_in_a_knockout()
    yield ask("bob", f"POST {_ROOM}/season")
    for page in "", "events/", "events/1/", "table/", "rounds/":
        yield ask("bob", f"GET /rooms/{{club}}/{page}")

    # Its screen is told that the room has gone.
    yield ask("bob", f"DELETE {_ROOM}")
    yield hear("projector", _SCREEN, "error")


def _arrivals(ids):
    club = {"mode": "race", "difficulty": "beginner", "room_name": "Club"}
    link = {"club": ["json", "id"], "club code": ["json", "join_code"]}
    yield ask("bob", "POST /api/rooms", json=club, keep=link)
    yield ask("bob", f"POST {_ROOM}/screen", keep={"screen page": ["json", "screen_url"]})
    ids["screen key"] = ids["screen page"].split("/")[2]
    yield ask("projector", "GET {screen page}")
    yield hear("projector", _SCREEN, "screen", way_in={"join_code": "{club code}"})
    yield hear("projector", f"{_SCREEN}?code=hidden", "screen", way_in=None)
    yield say("projector", _SCREEN, "ping", {"type": "pong"})

    yield ask("bob", f"PATCH {_ROOM}", json={"name": "The club", "door": "approval"})
    yield from _join("pupil", name="Pupil")
    yield ask("pupil", "GET /api/rooms/knocks/mine", until={"json": {"is_waiting": True}})
    yield ask("bob", f"GET {_ROOM}", keep={"knock": ["json", "knocks", 0, "id"]})
    yield ask("bob", f"POST {_ROOM}/knocks", json={"knocks": [ids["knock"]], "let_in": True})
    yield ask("bob", f"PATCH {_ROOM}", json={"door": "open", "hides_code": False})
    yield ask("pupil", f"GET {_ROOM}", keep={"member id": ["json", "you"]})
    changes = {"name": "Pip", "is_cohost": False, "is_playing": True}
    yield ask("bob", f"PATCH {_ROOM}/members/{{member id}}", json=changes)
    yield ask("bob", f"PATCH {_ROOM}/me", json={"is_on_screen": True})


def _a_series(site, ids):
    event = f"{_ROOM}/events/1"
    later = datetime.fromtimestamp(site.now_ms / 1000 + 3600, UTC).isoformat()
    series = {"format": "series", "rounds": 1, "name": "Cup", "break_s": 60, "starts_at": later}
    yield ask("bob", f"POST {_ROOM}/events", json=series)
    yield hear("projector", _SCREEN, "screen", next_event={"status": "scheduled"})
    yield ask("bob", f"POST {event}/next")
    yield ask("bob", f"GET {event}", until={"json": {"status": "running"}})
    yield ask("bob", f"GET {_ROOM}", keep={"heat": ["json", "game", "id"]}, pause=_PAST_A_COUNTDOWN)
    for cell in cells_marked(site.layout(ids["heat"]), "."):
        yield move("bob", "heat", "reveal", *cell)
    yield ask("bob", f"POST {_ROOM}/end")
    yield ask("pupil", f"GET {event}", until={"json": {"status": "finished"}})
    yield hear("projector", _SCREEN, "screen", event={"status": "finished"})
    yield ask("projector", "GET /api/screens/{screen key}/replay")

    yield ask("bob", f"DELETE {event}/rounds/1")
    yield ask("bob", f"PATCH {event}", json={"is_held": True})
    yield ask("bob", f"DELETE {event}")


def _an_arena():
    """The screen may show one board of the two."""
    yield ask("pupil", "PUT /api/visibility", json={"visibility": "private"})
    yield ask("bob", f"POST {_ROOM}/events", json={"format": "arena", "minutes": 1})
    yield hear("projector", _SCREEN, "screen", event={"format": "arena", "entrants": 2})
    yield ask("bob", f"GET {_ROOM}", keep={"own": ["json", "game", "id"]}, pause=_PAST_A_COUNTDOWN)
    yield ask("bob", "GET /games/{own}/")
    yield move("bob", "own", "flag", 0, 0)
    yield ask("bob", f"DELETE {_ROOM}/events/2")


def _a_crowd_in_a_knockout():
    """Too many for a socket that asks for the near view to be sent them all."""
    for number in range(WHOLE_UP_TO):
        yield from _join(f"fan {number}")
    yield ask("bob", f"POST {_ROOM}/events", json={"format": "knockout", "break_s": 60})
    yield hear("pupil", _NEAR, "room", is_whole=False, event={"format": "knockout"})
    yield hear("pupil", _NEAR, "standings")
    yield ask("pupil", f"GET {_ROOM}?view=near", until={"json": {"is_whole": False}})
    yield ask("bob", f"POST {_ROOM}/end", pause=_PAST_A_COUNTDOWN)
    yield hear("pupil", _NEAR, "room", event={"rounds_counted": 1})


def _join(who, **fields):
    yield ask(who, "GET /join/")
    yield ask(who, "POST /api/rooms/join", json={"join_code": "{club code}", **fields})
