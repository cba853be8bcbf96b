"""On a release's data, what is kept ready for profiles equals what its games say."""

import pytest

from tests.promises.release import Release
from tests.promises.still_server import StillServer
from tests.support.server import ROOT

COMPARE = """
from games.accounts import tallies
from games.models import Seat, Tally
from games.players.models import Player
from tests.accounts.slow_figures import assert_figures_hold

tallies.MOST_UNTALLIED = 0
players, counted = list(Player.objects.all()), 0
for player in players * 2:
    for viewer in None, *players:
        counted += assert_figures_hold(player, viewer)
assert counted and Tally.objects.exists()
in_teams = set(Seat.objects.filter(is_alone=False, player__isnull=False))
assert in_teams and in_teams == set(Seat.objects.filter(game__mode="coop", player__isnull=False))
"""


@pytest.mark.parametrize("release", Release.all(), ids=lambda release: release.commit)
def test_every_profile_has_the_same_figures_for_every_viewer(release, tmp_path):
    release.unpack(tmp_path)
    site = StillServer(tmp_path, release.recorded["now_ms"] + 3_600_000)
    site.manage("migrate")
    site.manage("shell", "--command", COMPARE, PYTHONPATH=str(ROOT))
