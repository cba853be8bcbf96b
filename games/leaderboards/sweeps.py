from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.common.sweeps import Sweep, ago, delete_rows
from games.leaderboards.reading import Period
from games.models import Best


def _past_bests() -> QuerySet[Best]:
    current = [period.key(timezone.now()) for period in Period]
    # The hour spares a new day's first wins from a machine whose clock is behind.
    return Best.objects.exclude(period__in=current).filter(won_at__lt=ago(timedelta(hours=1)))


PAST_BESTS = Sweep("Bests of past days and weeks deleted", _past_bests, delete_rows, batch_size=200)
