"""Giving many rows each their own values, at little cost to whoever waits for their locks."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models

# A CASE is searched from its start for each row.
_ROWS_PER_STATEMENT = 100
_SCALARS = (int, str, bool, type(None))


def update_each(model: type[models.Model], changes: Mapping[int, Mapping[str, Any]]) -> None:
    """`changes` has plain values by primary key.

    The ORM takes ten times longer to build an UPDATE, or a `bulk_update`, than it takes to run.
    A statement for each row would wait for the interpreter, or the server, each time.
    """
    connection, table = connections[DEFAULT_DB_ALIAS], model._meta
    quoted = connection.ops.quote_name
    fields = {field.name: field for field in table.concrete_fields}
    stored, key = _storing(fields), quoted(str(table.pk.column))
    rows_by_names = defaultdict(list)
    for pk, values in changes.items():
        rows_by_names[tuple(values)].append((int(pk), stored(values)))
    for names, rows in rows_by_names.items():
        for start in range(0, len(rows), _ROWS_PER_STATEMENT):
            some = dict(rows[start : start + _ROWS_PER_STATEMENT])
            cases = "".join(f" WHEN {pk} THEN %s" for pk in some)
            assignments, parameters = [], []
            for name in names:
                column, own = quoted(str(fields[name].column)), [row[name] for row in some.values()]
                is_common = all(value is own[0] for value in own)
                # The ELSE is never taken. It tells PostgreSQL the type.
                value = "%s" if is_common else f"CASE {key}{cases} ELSE {column} END"
                assignments.append(f"{column} = {value}")
                parameters += own[:1] if is_common else own
            with connection.cursor() as cursor:
                cursor.execute(
                    f"UPDATE {quoted(table.db_table)} SET {', '.join(assignments)}"
                    f" WHERE {key} IN ({', '.join(map(str, some))})",
                    parameters,
                )


def insert_alike(prototype: models.Model, differences: Sequence[Mapping[str, Any]]) -> None:
    """A row for each of `differences`, which has plain values by attribute name.

    `bulk_create` would work out every column of every row, though most are the same in all.
    """
    connection, table = connections[DEFAULT_DB_ALIAS], prototype._meta
    quoted = connection.ops.quote_name
    fields = {f.attname: f for f in table.concrete_fields if f is not table.auto_field}
    stored = _storing(fields)
    common = stored({name: getattr(prototype, name) for name in fields})
    columns = ", ".join(quoted(str(field.column)) for field in fields.values())
    marks = f"({', '.join(['%s'] * len(fields))})"
    for start in range(0, len(differences), _ROWS_PER_STATEMENT):
        some = differences[start : start + _ROWS_PER_STATEMENT]
        with connection.cursor() as cursor:
            cursor.execute(
                f"INSERT INTO {quoted(table.db_table)} ({columns})"
                f" VALUES {', '.join([marks] * len(some))}",
                [value for values in some for value in (common | stored(values)).values()],
            )


def _storing(
    fields: Mapping[str, "models.Field[Any, Any]"],
) -> Callable[[Mapping[str, Any]], dict[str, Any]]:
    """Turns values into what the database takes. Most recur from one row to the next."""
    connection = connections[DEFAULT_DB_ALIAS]
    known: dict[tuple[str, type, object], Any] = {}

    def one(name: str, value: Any) -> Any:
        if type(value) not in _SCALARS:
            return fields[name].get_db_prep_save(value, connection)
        if (key := (name, type(value), value)) not in known:
            known[key] = fields[name].get_db_prep_save(value, connection)
        return known[key]

    return lambda values: {name: one(name, value) for name, value in values.items()}
