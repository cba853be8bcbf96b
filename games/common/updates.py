"""Giving many rows each their own values, at little cost to whoever waits for their locks."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models


def update_each(model: type[models.Model], changes: Mapping[int, Mapping[str, Any]]) -> None:
    """`changes` has plain values by primary key.

    The ORM takes ten times longer to build an UPDATE, or a `bulk_update`, than it takes to run.
    """
    connection, table = connections[DEFAULT_DB_ALIAS], model._meta
    quoted = connection.ops.quote_name
    fields = {field.name: field for field in table.concrete_fields}
    rows_by_names = defaultdict(list)
    for pk, values in changes.items():
        stored = [fields[name].get_db_prep_save(values[name], connection) for name in values]
        rows_by_names[tuple(values)].append([*stored, pk])
    for names, rows in rows_by_names.items():
        columns = ", ".join(f"{quoted(str(fields[name].column))} = %s" for name in names)
        key = quoted(str(table.pk.column))
        with connection.cursor() as cursor:
            cursor.executemany(
                f"UPDATE {quoted(table.db_table)} SET {columns} WHERE {key} = %s", rows
            )


def insert_alike(prototype: models.Model, differences: Sequence[Mapping[str, Any]]) -> None:
    """A row for each of `differences`, which has plain values by attribute name.

    `bulk_create` would work out every column of every row, though most are the same in all.
    """
    connection, table = connections[DEFAULT_DB_ALIAS], prototype._meta
    quoted = connection.ops.quote_name
    fields = {f.attname: f for f in table.concrete_fields if f is not table.auto_field}

    def stored(values: Mapping[str, Any]) -> dict[str, Any]:
        return {name: fields[name].get_db_prep_save(values[name], connection) for name in values}

    common = stored({name: getattr(prototype, name) for name in fields})
    columns = ", ".join(quoted(str(field.column)) for field in fields.values())
    marks = ", ".join(["%s"] * len(fields))
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {quoted(table.db_table)} ({columns}) VALUES ({marks})",
            [list((common | stored(values)).values()) for values in differences],
        )
