"""The database as its migrations describe it, which may be older than this release's models."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from django.apps import apps
from django.db import connection
from django.db.migrations.state import ProjectState
from django.db.models import Field, Model

Migration: TypeAlias = tuple[str, str]


def models_by_table(state: ProjectState) -> dict[str, type[Model]]:
    models: Iterable[type[Model]] = state.apps.get_models(include_auto_created=True)
    return {m._meta.db_table: m for m in models if m._meta.managed and not m._meta.proxy}


def fields_by_column(model: type[Model]) -> "dict[str, Field[Any, Any]]":
    fields = model._meta.local_concrete_fields
    return {str(f.column): f for f in fields if not getattr(f, "generated", False)}


def our_tables() -> list[str]:
    """By prefix, so that those of another release count, and another program's do not."""
    prefixes = ("django_", *(f"{config.label}_" for config in apps.get_app_configs()))
    return [name for name in connection.introspection.table_names() if name.startswith(prefixes)]


def last_id(model: type[Model]) -> int | None:
    if not (field := model._meta.auto_field):
        return None
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT seq FROM sqlite_sequence WHERE name = %s", [_table(model)])
        else:
            cursor.execute(
                "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))",
                [_table(model), field.column],
            )
        row = cursor.fetchone()
    return row[0] if row else None


def set_last_id(model: type[Model], value: int | None) -> None:
    if not (value and (field := model._meta.auto_field)):
        return
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [_table(model)])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [_table(model), value])
        else:
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(%s, %s), %s)",
                [_table(model), field.column, value],
            )


def _table(model: type[Model]) -> str:
    return model._meta.db_table
