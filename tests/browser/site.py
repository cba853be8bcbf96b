"""A site with something on every page, for the tests that look at all of them."""

from datetime import UTC, datetime, timedelta

from tests.support import daily, ghosts
from tests.support.boards import PROVABLE, lose
from tests.support.imports import imported
from tests.support.lobby import playing
from tests.support.rooms import Party, at_go
from tests.support.visitor import Visitor, cells_marked

OPEN_TO_ALL = (
    *("/how-to-play/", "/leaderboards/", "/leaderboards/expert/", "/friends/", "/nothing-here/"),
    *("/rooms/", "/rooms/gone/", "/duels/", "/daily/", "/daily/archive/"),
    *("/lobby/", "/lobby/best/", "/practice/", "/join/"),
    *("/how-to-play/#first-game", "/puzzles/", "/puzzles/rush/", "/puzzles/mistakes/"),
    *("/imports/", "/leaderboards/sum/", "/leaderboards/expert/speed/"),
)
LOGGED_OUT = ("/accounts/login/", "/accounts/signup/", "/accounts/reset/", "/accounts/reset/sent/")
LOGGED_IN = ("/accounts/settings/", "/accounts/password/", "/accounts/delete/")
# The pages that are meant to be refusals. `populate` adds one.
STATUSES = {"/nothing-here/": 404, "/rooms/gone/": 404}
# Nothing is sent: it only has to be set for the pages of password reset to exist.
MAIL = {"EMAIL_URL": "smtp://127.0.0.1:1"}


def populate(server):
    """Returns an account, and the pages that exist only now."""
    ada, bob, cy = (Visitor(server).sign_up(name) for name in ("ada", "bob", "c" * 30))
    ada.befriend(bob)
    cy.post("/api/friends", json={"player": "ada"})
    for visitor in ada, bob, cy:
        game = visitor.new_game()
        with visitor.join(game) as socket:
            socket.move("reveal", 4, 4)
            socket.clear(server.layout(game["id"]))
        daily.clear(visitor)
    lost, _ = lose(ada, PROVABLE)

    race = Party(ada, bob, cy, mode="race")
    for visitor, game in zip(race.people, race.start(), strict=True):
        layout = server.layout(game["id"])
        with visitor.join(game) as socket:
            if visitor is cy:
                at_go(socket).move("reveal", *cells_marked(layout, "*")[0])
            else:
                at_go(socket).clear(layout)
    race.wait_for_close()
    club = Party(ada, cy, mode="race", room_name="c" * 60)
    club.do("POST", "/events", format="series", rounds=1, name="e" * 60)
    club.do("POST", "/end")
    club.do("POST", "/events", format="knockout", starts_at=next_week())
    ghost = ghosts.win(ada)
    chase = ghosts.race(bob, ghost, *ghosts.REST)
    running, socket = playing(bob)
    socket.connection.close()
    STATUSES[f"{running['url']}replay/"] = 409

    return ada, (
        *("/", lost["url"], f"{lost['url']}replay/", running["url"], f"{running['url']}replay/"),
        *("/players/ada/", f"/players/{cy.name}/", "/players/bob/live/"),
        "/players/ada/games/",
        *(race.link["url"], f"{race.link['url']}rounds/1/", Party(ada, bob).link["url"]),
        Party(cy).link["invite_url"],
        *(club.link["url"] + page for page in ("", "table/", "events/", "events/1/")),
        f"{race.link['url']}rounds/",
        *(f"{ghost['url']}ghost/", f"{chase['url']}side-by-side/"),
        imported(ada, player="n" * 64)["replay"],
    )


def next_week():
    return (datetime.now(UTC) + timedelta(days=7)).isoformat()
