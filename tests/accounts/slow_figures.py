"""A profile's figures the slow way, straight from the games, to compare the kept ones with."""

from collections import defaultdict
from datetime import timedelta
from itertools import groupby
from statistics import median

import pytest
from django.db.models import Avg, F, Max, Min
from django.db.models.functions import NullIf
from django.utils import timezone

from games.accounts.statistics import CATEGORIES, WEEKS, Record
from games.leaderboards.reading import Period


def assert_figures_hold(player, viewer):
    """Returns how many games they count."""
    record = Record(player, viewer)
    seen = player.games.filter(mode="solo", visibility__in=record.visibilities).exclude(bbbv=None)
    played = set(seen.values_list("difficulty", "no_guess"))
    assert list(record.categories()) == [each for each in CATEGORIES if each in played]
    for category in record.categories():
        games = seen.filter(**category._asdict())
        wins = games.filter(
            status="won", was_paused=False, hinted=False, standing__in=["clear", "released"]
        )
        assert record.summary(category)._asdict() == pytest.approx(_summary(games, wins))
        assert record.weeks(category) == _weeks(wins)
    return sum(record.categories().values())


def _summary(games, wins):
    results = list(games.order_by("ended_at", "pk").values_list("status", flat=True))
    streaks = [len(list(run)) * (status == "won") for status, run in groupby(results)]
    speed = 1000.0 * F("bbbv") / NullIf("time_ms", 0)
    return {
        "played": len(results),
        "won": sum(streaks),
        "streak": streaks[-1],
        "longest_streak": max(streaks),
        **wins.aggregate(
            best_ms=Min("time_ms"),
            mean_speed=Avg(speed),
            best_speed=Max(speed),
            mean_efficiency=Avg(100.0 * F("bbbv") / NullIf("clicks", 0)),
        ),
    }


def _weeks(wins):
    since = Period.WEEK.start(timezone.now()) - timedelta(weeks=WEEKS - 1)
    times = defaultdict(list)
    for win in wins.filter(ended_at__gte=since):
        times[(win.ended_at - since).days // 7].append(win.time_ms)
    return [
        (since.date() + timedelta(weeks=week), len(ms), min(ms), round(median(ms)))
        for week, ms in sorted(times.items())
    ]
