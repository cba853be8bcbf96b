"""The first release's games show the figures that it did not store, at their first opening."""

import pytest

from games.engine.layout import Layout
from games.engine.measures import measure
from tests.promises import tour
from tests.promises.caller import Caller
from tests.promises.release import Release
from tests.promises.still_server import StillServer
from tests.promises.test_releases import PACK_EVERY_GAME

RELEASE = Release("195207e")


@pytest.mark.parametrize("is_packed", [False, True])
def test_an_old_games_result_has_its_details(tmp_path, is_packed):
    RELEASE.unpack(tmp_path)
    site = StillServer(tmp_path, RELEASE.recorded["now_ms"])
    if is_packed:
        site.manage("migrate")
        site.manage("shell", "--command", PACK_EVERY_GAME)

    with site, Caller(site, RELEASE.recorded["cookies"], RELEASE.recorded["ids"]) as caller:
        for name in "loss", "race win", "co-op win":
            game, replay = (
                caller.take(tour.ask("ada", f"GET /api/games/{{{name}}}{route}"))["json"]
                for route in ("", "/replay")
            )
            result, kinds = game["result"], [move["kind"] for move in replay["moves"]]
            measures = measure(Layout.from_lines(replay["layout"]))
            assert (result["zini"], result["openings"], result["islands"]) == measures
            assert result["chords"] == kinds.count("chord")
            assert result["opens"] + result["flags"] + result["chords"] == result["clicks"] > 0
