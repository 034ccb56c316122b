"""The database as its applied migrations describe it, which may be older than the code."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from pydantic_core import to_jsonable_python

Migration = tuple[str, str]
Table = type[models.Model]
# Django makes the first four anew, and the rest belong to the running server.
_LEFT_OUT = {
    "contenttypes.contenttype",
    "auth.permission",
    "auth.group_permissions",
    "docsep_app.user_user_permissions",
    "sessions.session",
    "docsep_app.worker",
}
_ROWS_AT_ONCE = 1000
_TEXTS_AT_ONCE = 50


def applied_migrations() -> list[Migration]:
    return sorted(MigrationLoader(connection).applied_migrations)


def unknown_migrations(migrations: Iterable[Migration]) -> list[Migration]:
    return sorted(set(migrations) - MigrationLoader(None).graph.nodes.keys())


def pending_migrations() -> list[Migration]:
    return sorted(MigrationLoader(None).graph.nodes.keys() - set(applied_migrations()))


def migrate_to(migrations: Sequence[Migration]) -> None:
    """Forwards only."""
    executor = MigrationExecutor(connection)
    needed = {step for target in migrations for step in executor.loader.graph.forwards_plan(target)}
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
    executor.migrate(
        list(migrations), [(step, back) for step, back in everything if (step.app_label, step.name) in needed]
    )


def models_at(migrations: Sequence[Migration]) -> Apps:
    return MigrationLoader(None).project_state(list(migrations)).apps


def tables_of(apps: Apps) -> dict[str, Table]:
    tables = {table._meta.label_lower: table for table in apps.get_models(include_auto_created=True)}
    return {name: table for name, table in sorted(tables.items()) if name not in _LEFT_OUT}


def has_data() -> bool:
    tables = tables_of(models_at(applied_migrations()))
    return any(
        tables[name]._base_manager.exists() for name in ("docsep_app.user", "docsep_app.project") if name in tables
    )


@contextmanager
def one_moment() -> Iterator[None]:
    """All reads in the block see the database as it was at the first, and no writer waits for them."""
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
        return
    # Django would begin by taking SQLite's one lock for writing.
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def columns_of(table: Table) -> list[str]:
    return [field.attname for field in table._meta.concrete_fields]


def dump(table: Table) -> Iterator[bytes]:
    """A JSON list for each row, in the order of `columns_of`."""
    rows = table._base_manager.order_by("pk").values_list(*columns_of(table))
    is_wide = bool({"text", "changes", "result", "merged", "annotations"}.intersection(columns_of(table)))
    encode = json.JSONEncoder(default=to_jsonable_python, separators=(",", ":")).encode
    return (f"{encode(row)}\n".encode() for row in rows.iterator(_TEXTS_AT_ONCE if is_wide else _ROWS_AT_ONCE))


def load(table: Table, columns: Sequence[str], lines: Iterable[bytes]) -> int:
    """With plain SQL, since Django would stamp new rows with the present."""
    database, fields = connections[DEFAULT_DB_ALIAS], {field.attname: field for field in table._meta.concrete_fields}
    own, quote = [fields[name] for name in columns], database.ops.quote_name
    names, places = ", ".join(quote(str(field.column)) for field in own), ", ".join(["%s"] * len(own))

    def prepared(line: bytes) -> list[Any]:
        values = zip(own, json.loads(line), strict=True)
        return [field.get_db_prep_save(field.to_python(value), database) for field, value in values]

    rows, count = map(prepared, lines), 0
    with database.cursor() as cursor:
        while batch := list(islice(rows, _ROWS_AT_ONCE)):
            cursor.executemany(f"INSERT INTO {quote(table._meta.db_table)} ({names}) VALUES ({places})", batch)
            count += len(batch)
    return count


def empty(tables: Iterable[Table]) -> None:
    with connection.cursor() as cursor:
        for table in tables:
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(table._meta.db_table)}")


def continue_numbering(tables: Iterable[Table]) -> None:
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables)):
            cursor.execute(statement)


def drop_all(migrations: Sequence[Migration]) -> None:
    """DocSEP's tables, and no others that the database may hold."""
    own = {table._meta.db_table for table in models_at(migrations).get_models(include_auto_created=True)}
    with connection.schema_editor() as editor:
        for name in (own | {"django_migrations", "docsep_cache"}).intersection(connection.introspection.table_names()):
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(name)})
