"""Accounts for tests that use Django's test client."""

import pytest
from django.core.cache import cache

from tests.support.games import account


@pytest.fixture(autouse=True)
def _hourly_counts_start_afresh():
    cache.clear()


@pytest.fixture
def ada(db):
    return account("ada")


@pytest.fixture
def bob(db):
    return account("bob")


@pytest.fixture
def cy(db):
    return account("cy")


@pytest.fixture
def root(db):
    return account("root", is_staff=True, is_superuser=True)
