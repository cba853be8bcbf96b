"""Replaces the database with a backup, in one transaction: any failure leaves it as it was.

The tables are rebuilt by the migrations that the backup records, so a backup outlives the models
it was made from, for as long as no released migration is renamed or removed.
"""

import sqlite3
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, NoReturn

from django.core.exceptions import ValidationError
from django.db import Error as DatabaseError
from django.db import connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.state import ProjectState
from tqdm import tqdm

from games.backup import archive, schema
from games.backup.archive import Reader, Row
from games.errors import Refusal
from games.models import Game
from games.players.models import Player

_STORED_AS_WRITTEN = (models.IntegerField, models.CharField, models.TextField, models.BooleanField)


def is_in_use() -> bool:
    """Whether anything else is connected. If not, SQLite stays locked until we disconnect."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
                " AND pid <> pg_backend_pid() AND backend_type = 'client backend'"
            )
            return cursor.fetchone() is not None
        try:
            # In WAL mode every open connection, even an idle one, stands in the way of this.
            for statement in "PRAGMA busy_timeout=500", "PRAGMA locking_mode=EXCLUSIVE":
                cursor.execute(statement)
            cursor.execute("BEGIN EXCLUSIVE")
            cursor.execute("COMMIT")
            return False
        except DatabaseError as error:
            if getattr(error.__cause__, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
                raise
    connection.close()
    return True


def holds_data() -> bool:
    tables = schema.our_tables()
    return any(m._meta.db_table in tables and m.objects.exists() for m in (Player, Game))


def restore(backup: Reader, progress: "tqdm[NoReturn]") -> None:
    """Leaves the database at the backup's migrations. Run `migrate` next."""
    progress.reset(sum(table.rows for table in backup.manifest.tables.values()))
    try:
        # SQLite changes a schema only with its foreign keys off. They are checked at the end.
        with connection.constraint_checks_disabled(), transaction.atomic(durable=True):
            _drop_tables()
            tables = schema.models_by_table(_migrate_to(set(backup.manifest.migrations)))
            if tables.keys() != backup.manifest.tables.keys():
                raise backup.damaged("its tables are not those of its migrations")
            _empty(list(tables))
            for model in tables.values():
                _load(model, backup, progress)
            connection.check_constraints(list(tables))
    except DatabaseError as error:
        cause = str(error).partition("\n")[0]
        raise Refusal("failed", f"Cannot restore, so nothing was changed: {cause}") from error


def _drop_tables() -> None:
    with connection.schema_editor(atomic=False) as editor:
        for name in schema.our_tables():
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(name)})


def _migrate_to(migrations: set[schema.Migration]) -> ProjectState:
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    if unknown := sorted(migrations - graph.nodes.keys()):
        raise archive.too_new(f"migration {'.'.join(unknown[0])}")
    plan = [
        (migration, backwards)
        for migration, backwards in executor.migration_plan(graph.leaf_nodes())
        if (migration.app_label, migration.name) in migrations
    ]
    return executor.migrate(None, plan)


def _empty(tables: list[str]) -> None:
    """A migration may have added rows, which the backup has too."""
    with connection.cursor() as cursor:
        for name in tables:
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(name)}")


def _load(model: type[models.Model], backup: Reader, progress: "tqdm[NoReturn]") -> None:
    name = model._meta.db_table
    table, fields = backup.manifest.tables[name], schema.fields_by_column(model)
    if sorted(table.columns) != sorted(fields):
        raise backup.damaged(f"{name} has the wrong columns")
    decoders = {
        index: partial(_decode, fields[column])
        for index, column in enumerate(table.columns)
        if not isinstance(
            getattr(fields[column], "target_field", fields[column]), _STORED_AS_WRITTEN
        )
    }
    count = 0
    for line in backup.lines(name):
        try:
            _insert(name, table.columns, list(_decoded(line, decoders)))
        except (ValidationError, ValueError, TypeError, LookupError) as error:
            raise backup.damaged(f"{name} has a malformed row") from error
        count += len(line)
        progress.update(len(line))
    if count != table.rows:
        raise backup.damaged(f"{name} has {count} rows of {table.rows}")
    schema.set_last_id(model, table.last_id)


def _decoded(line: list[Row], decoders: Mapping[int, Callable[[Any], Any]]) -> Iterator[Row]:
    for row in map(list, line):
        for index, decode in decoders.items():
            row[index] = decode(row[index])
        yield row


def _decode(field: "models.Field[Any, Any]", value: object) -> object:
    if value is None and field.null:
        return None
    return field.get_db_prep_value(field.to_python(value), connection)


def _insert(table: str, columns: list[str], rows: list[Row]) -> None:
    """Not `bulk_create`, which is far slower and stamps `auto_now_add` fields afresh."""
    quote = connection.ops.quote_name
    target = f"{quote(table)} ({', '.join(map(quote, columns))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            marks = ", ".join(["%s"] * len(columns))
            cursor.executemany(f"INSERT INTO {target} VALUES ({marks})", rows)
