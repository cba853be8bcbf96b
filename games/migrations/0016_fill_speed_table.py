from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.db import migrations
from django.db.models import Count, F, FloatField, Max, Q, Sum, Window
from django.db.models.functions import Cast, RowNumber

CLASSIC = {"beginner": (9, 9, 10), "intermediate": (16, 16, 40), "expert": (16, 30, 99)}
ROWS_AT_ONCE = 2000


def fill(apps: Any, schema_editor: Any) -> None:
    games, bests, histories = (
        apps.get_model("games", name).objects for name in ("Game", "Best", "History")
    )
    _store(apps.get_model("games", "BestSpeed"), _best_speeds(games))
    _store(apps.get_model("games", "BestSum"), _sums(bests))
    # Those were kept for their times alone. A hold that went on from them would lose a speed.
    histories.update(sifted_before=None, contenders=[])


def empty(apps: Any, schema_editor: Any) -> None:
    for name in "BestSpeed", "BestSum":
        apps.get_model("games", name).objects.all().delete()


def _best_speeds(games: Any) -> Iterator[dict[str, Any]]:
    on_a_classic_board = Q()
    for key, (rows, cols, mines) in CLASSIC.items():
        on_a_classic_board |= Q(difficulty=key, rows=rows, cols=cols, mines=mines)
    ranked = games.filter(
        on_a_classic_board,
        status="won",
        mode="solo",
        was_paused=False,
        hinted=False,
        standing__in=["clear", "released"],
        owner__is_active=True,
        owner__is_guest=False,
        time_ms__gt=0,
        solved_bbbv__isnull=False,
    ).annotate(speed=Cast("solved_bbbv", FloatField()) * 1000 / F("time_ms"))
    place = Window(
        RowNumber(),
        partition_by=[F("owner"), F("difficulty"), F("no_guess")],
        order_by=["-speed", "ended_at", "pk"],
    )
    for flagless, wins in (False, ranked), (True, ranked.filter(flagless=True)):
        firsts = wins.annotate(place=place).filter(place=1)
        columns = {"player_id": F("owner"), "game_id": F("pk"), "won_at": F("ended_at")}
        for row in firsts.values("difficulty", "no_guess", "speed", **columns).iterator():
            yield {**row, "flagless": flagless}


def _sums(bests: Any) -> Iterator[dict[str, Any]]:
    of_all_time = bests.filter(period="all", difficulty__in=CLASSIC)
    sums = of_all_time.values("player_id", "no_guess", "flagless").annotate(
        **{f"{key}_ms": Max("time_ms", filter=Q(difficulty=key)) for key in CLASSIC},
        missing=len(CLASSIC) - Count("pk"),
        total=Sum("time_ms"),
        latest=Max("won_at"),
    )
    for row in sums.iterator():
        row["time_ms"], row["won_at"] = row.pop("total"), row.pop("latest")
        yield row


def _store(model: Any, rows: Iterator[dict[str, Any]]) -> None:
    while batch := [model(**row) for row in islice(rows, ROWS_AT_ONCE)]:
        model.objects.bulk_create(batch)


class Migration(migrations.Migration):
    dependencies = [("games", "0015_speed_table")]

    operations = [migrations.RunPython(fill, empty)]
