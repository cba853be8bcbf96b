"""Tables that catch up at one moment share their queries."""

import asyncio

import pytest
from asgiref.sync import async_to_sync

from games.core import lifecycle
from games.errors import Refusal
from games.live import loading
from games.live.ledger import Ledger
from games.models import Game
from tests.support import games


@pytest.mark.django_db(transaction=True)
def test_each_gets_what_it_would_have_fetched_alone(ada):
    ended, unchanged, forced, deleted = (Ledger.open(games.started(ada)) for _ in range(4))
    lifecycle.abandon(ended.game.pk)

    async def together(*ledgers):
        asked = (loading.update_of(each, even_if_unchanged=each is forced) for each in ledgers)
        return await asyncio.gather(*asked, return_exceptions=True)

    expected = [ended.fetch(), None, forced.fetch(even_if_unchanged=True)]
    assert [move.action.kind for move in expected[0].moves] == ["abandon"]
    assert async_to_sync(together)(ended, unchanged, forced) == expected

    Game.objects.filter(pk=deleted.game.pk).delete()
    *others, refusal = async_to_sync(together)(ended, unchanged, forced, deleted)
    assert others == expected
    assert isinstance(refusal, Refusal) and refusal.code == "not_found"
