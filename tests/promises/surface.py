"""Prints, as JSON, what a program can import from the source in the working directory.

For each module it gives the public names that the module defines or exports. Of a function it
gives the parameters, and of a class also the members.
"""

import ast
import inspect
import json
import sys
from importlib import import_module
from pathlib import Path

import django

PACKAGES = ("config", "frontend", "games")


def surface():
    paths = sorted(path for package in PACKAGES for path in Path(package).rglob("*.py"))
    modules = {}
    for path in paths:
        module = import_module(".".join(path.with_suffix("").parts).removesuffix(".__init__"))
        body = ast.parse(path.read_text()).body
        names = dict.fromkeys(getattr(module, "__all__", ())) | defined_in(body)
        modules[module.__name__] = described(module, names)
    return modules


def defined_in(body):
    """Each name that these statements bind, other than by importing, and the statement."""
    names = {}
    for node in body:
        match node:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                names[name] = node
            case ast.Assign() | ast.AnnAssign():
                names |= {each.id: node for each in stored(node, ast.Name)}
            case ast.If(_, then, otherwise):
                names |= defined_in(then + otherwise)
    return names


def stored(node, kind):
    return [
        each
        for each in ast.walk(node)
        if isinstance(each, kind) and isinstance(each.ctx, ast.Store)
    ]


def described(owner, names):
    return {
        name: describe(getattr(owner, name), node)
        for name, node in names.items()
        if not name.startswith("_") and hasattr(owner, name)
    }


def describe(thing, node):
    match node:
        case ast.ClassDef():
            inside = members(thing, node)
            return {"kind": "class", "parameters": parameters(thing), "members": inside}
        case ast.FunctionDef() | ast.AsyncFunctionDef() if callable(thing):
            kind = "coroutine" if inspect.iscoroutinefunction(thing) else "function"
            return {"kind": kind, "parameters": parameters(thing)}
    return {"kind": "value"}


def members(cls, node):
    names = defined_in(node.body)
    of_instances = [*declared_in(cls), *attributes_set_in(node)]
    public = {name: {"kind": "attribute"} for name in of_instances if not name.startswith("_")}
    return public | described(cls, names)


def declared_in(cls):
    """The fields of a dataclass, a schema, a TypedDict or a form."""
    return [*inspect.get_annotations(cls), *vars(cls).get("declared_fields", ())]


def attributes_set_in(node):
    """Those that a class's methods give to `self`."""
    return [each.attr for each in stored(node, ast.Attribute) if ast.unparse(each.value) == "self"]


def parameters(function):
    """As `[name, kind, whether it is optional]`, or None for what is written in C."""
    try:
        found = inspect.signature(function).parameters.values()
    except ValueError:
        return None
    return [[each.name, each.kind.name, each.default is not each.empty] for each in found]


if __name__ == "__main__":
    sys.path[0] = str(Path.cwd())
    django.setup()
    json.dump(surface(), sys.stdout, indent=1)
