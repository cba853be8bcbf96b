"""Imports every name of each release's surface, and prints what a program would trip over.

It is a process of its own, since some of those modules set up Twisted or connect the listeners.
"""

import ast
import gzip
import inspect
import json
import pkgutil
import re
import sys
import warnings
from functools import cache
from importlib import import_module
from pathlib import Path

import django

from tests.promises.release import Release
from tests.promises.surface import attributes_set_in, declared_in

ROOT = Path(__file__).parents[2]
MISSING = object()


def faults(surface):
    for path, names in surface.items():
        is_first_import = path not in sys.modules
        try:
            module, warned = watched(import_module, path)
        except ImportError as error:
            yield f"{path}: {error}"
            continue
        source = ROOT / path.replace(".", "/")
        has_stayed = source.with_suffix(".py").exists() or (source / "__init__.py").exists()
        held_only_modules = not names and any(other.startswith(f"{path}.") for other in surface)
        if is_first_import:
            yield from of_warnings(path, warned, expected=not (has_stayed or held_only_modules))
        exported = getattr(module, "__all__", vars(module))
        for name, then in names.items():
            thing, warned = watched(getattr, module, name, MISSING)
            if thing is MISSING:
                yield f"{path}.{name} is gone"
                continue
            if name not in exported:
                yield f"{path}.{name} does not come with *"
            yield from of_warnings(f"{path}.{name}", warned, expected=name not in vars(module))
            yield from of_shape(f"{path}.{name}", thing, then)


def watched(function, *arguments):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        result = function(*arguments)
    return result, [each for each in caught if str(each.message).startswith("The old name")]


def of_warnings(path, warned, *, expected):
    if len(warned) != expected:
        yield f"{path} gives {len(warned)} warnings"
    for warning in warned:
        old, places = re.fullmatch(
            r"The old name (\S+) .* Use (.*)\.", str(warning.message)
        ).groups()
        if (old, warning.category, warning.filename) != (path, DeprecationWarning, __file__):
            yield f"{path} gives {warning}"
        for place in places.split(" or "):
            if watched(pkgutil.resolve_name, place)[1]:
                yield f"{path} points at {place}, which is an old name too"


def of_shape(path, thing, then):
    if then["kind"] in ("value", "attribute"):
        return
    if not callable(thing) or inspect.isclass(thing) != (then["kind"] == "class"):
        yield f"{path} is no longer a {then['kind']}"
        return
    if then["kind"] != "class" and is_awaited(thing) != (then["kind"] == "coroutine"):
        yield f"{path} is no longer a {then['kind']}"
    if then["parameters"] is not None and not takes(thing, then["parameters"]):
        yield f"{path} does not take {then['parameters']}"
    for name, member in then.get("members", {}).items():
        now, _ = watched(getattr, thing, name, MISSING)
        if now is not MISSING:
            yield from of_shape(f"{path}.{name}", now, member)
        elif member["kind"] != "attribute" or name not in attributes_of_instances(thing):
            yield f"{path}.{name} is gone"


def is_awaited(function):
    return any(map(inspect.iscoroutinefunction, (function, type(function).__call__)))


def takes(function, parameters):
    """Whether every call that fitted these parameters fits, with each argument in its place."""

    def named(*kinds, optional=(True, False)):
        return [name for name, kind, may in parameters if kind in kinds and may in optional]

    either, only_named = "POSITIONAL_OR_KEYWORD", "KEYWORD_ONLY"
    calls = [
        (named("POSITIONAL_ONLY", either, "VAR_POSITIONAL"), named(only_named, "VAR_KEYWORD")),
        (named("POSITIONAL_ONLY"), named(either, only_named)),
        (named("POSITIONAL_ONLY", either, optional=[False]), named(only_named, optional=[False])),
    ]
    try:
        signature = inspect.signature(function)
    except ValueError:  # A class has become a TypedDict, whose instances have no attributes.
        return False
    for in_order, by_name in calls:
        try:
            bound = signature.bind(*in_order, **{name: name for name in by_name})
        except TypeError:
            return False
        if any(isinstance(value, str) and value != name for name, value in bound.arguments.items()):
            return False
    return True


@cache
def attributes_of_instances(cls):
    ours = [each for each in cls.__mro__ if each.__module__.startswith(("config.", "games."))]
    declared = [name for each in ours for name in declared_in(each)]
    bodies = (ast.parse(inspect.getsource(sys.modules[each.__module__])).body for each in ours)
    names = {each.__name__ for each in ours}
    classes = (node for body in bodies for node in body if getattr(node, "name", "") in names)
    return [*declared, *(name for node in classes for name in attributes_set_in(node))]


def executed_twice():
    by_file = {}
    for module in list(sys.modules.values()):
        file = vars(module).get("__file__") or ""
        if by_file.setdefault(file, module) is not module and file.startswith(str(ROOT)):
            yield f"{file} was executed twice"


if __name__ == "__main__":
    django.setup()
    for release in Release.all():
        for fault in faults(json.loads(gzip.decompress(release.surface.read_bytes()))):
            print(f"{release.commit}: {fault}")
    for fault in executed_twice():
        print(fault)
