"""Nothing registers itself, so whatever the wiring leaves out would silently never run."""

import inspect
import pkgutil
from importlib import import_module
from typing import get_args, get_type_hints

import pytest
from django.utils.module_loading import import_string
from ninja import Router

import games
from config import wiring
from games.common.belongings import Belongings
from games.common.sweeps import Sweep
from games.news import events
from games.runtime.chores import Chore


@pytest.fixture(scope="module")
def defined():
    """Every value at the top of a module of the game."""
    names = (found.name for found in pkgutil.walk_packages(games.__path__, "games."))
    modules = [import_module(name) for name in names if ".migrations." not in name]
    return [value for module in modules for value in vars(module).values()]


def kinds_taken_by(function):
    """The events that a function of one argument is annotated to take."""
    if not (inspect.isfunction(function) and function.__module__.startswith("games.")):
        return set()
    if list(inspect.signature(function).parameters) != ["event"]:
        return set()
    hint = get_type_hints(function)["event"]
    # A room's events are models, and no news.
    return {kind for kind in get_args(hint) or [hint] if issubclass(kind, events.Event)}


@pytest.mark.parametrize(
    ("paths", "kind"),
    [(wiring.CHORES, Chore), (wiring.SWEEPS, Sweep), (wiring.API_ROUTERS, Router)],
)
def test_everything_of_a_kind_is_listed_once(defined, paths, kind):
    found = {id(value) for value in defined if isinstance(value, kind)}
    assert sorted(id(import_string(path)) for path in paths) == sorted(found)


def test_every_features_belongings_are_listed(defined):
    classes = {value for value in defined if inspect.isclass(value)}
    ours = {each for each in classes if each.__module__ != "games.moved"}
    found = {each for each in ours if Belongings in each.__mro__[1:]}
    assert set(map(import_string, wiring.BELONGINGS)) == found


def test_every_listener_is_listed_under_just_the_kinds_that_it_takes(defined):
    listed = {
        (import_string(kind), import_string(listener))
        for kind, listeners in wiring.LISTENERS.items()
        for listener in listeners
    }
    assert listed == {(kind, each) for each in defined for kind in kinds_taken_by(each)}


def test_every_kind_of_news_has_a_listener():
    classes = filter(inspect.isclass, vars(events).values())
    kinds = {each for each in classes if issubclass(each, events.Event)}
    bases = {kind.__base__ for kind in kinds}
    for_other_programs = {events.WatchersCounted}
    assert kinds - bases - for_other_programs == set(map(import_string, wiring.LISTENERS))
