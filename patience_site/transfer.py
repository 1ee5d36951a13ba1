"""Copying every row between databases.

A backup is an SQLite file with the site's own schema. So a backup from any release can be
migrated before it is loaded, and the embedded database is itself a backup.
"""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from games.accounts.models import Player

_FILE = "file"
_BATCH = 2000


def back_up(path: Path) -> None:
    """Write a consistent copy of the live database, while the site keeps running."""
    if path.exists():
        raise CommandError(f"{path} exists already. Choose another name.")
    if not connection.introspection.table_names():
        raise CommandError("The database is empty. Check DATABASE_URL or PATIENCE_DATA_DIR.")
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, "backup")
        draft.touch(mode=0o600)
        if connection.vendor == "sqlite":
            _copy_sqlite(Path(connection.settings_dict["NAME"]), draft)
        else:
            with _migrated(draft), transaction.atomic(), connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                _copy_rows(DEFAULT_DB_ALIAS, _FILE)
        draft.rename(path)


def restore(path: Path) -> int:
    """Load a backup into a database that has no players, and return the number of rows."""
    if not path.is_file():
        raise CommandError(f"There is no file at {path}.")
    call_command("migrate", verbosity=0)
    if Player.objects.exists():
        raise CommandError("This database already has players. Restore into an empty one.")
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "backup")
        try:
            _copy_sqlite(path, copy)
            _check_origin(copy)
        except sqlite3.DatabaseError as error:
            raise CommandError(f"{path} is not a Patience backup: {error}.") from None
        with _migrated(copy):
            return _copy_rows(_FILE, DEFAULT_DB_ALIAS)


def _copy_sqlite(source: Path, target: Path) -> None:
    """Unlike a file copy, this includes what is still in the write-ahead log."""
    with closing(sqlite3.connect(source)) as reader, closing(sqlite3.connect(target)) as writer:
        reader.backup(writer)
        writer.execute("PRAGMA journal_mode=DELETE")


def _check_origin(path: Path) -> None:
    with closing(sqlite3.connect(path)) as database:
        applied = set(database.execute("SELECT app, name FROM django_migrations"))
    if ("play", "0001_initial") not in applied:
        raise sqlite3.DatabaseError("it holds no games table")
    if applied - MigrationLoader(None).disk_migrations.keys():
        raise CommandError("The backup is from a later release. Upgrade first, then restore it.")


@contextmanager
def _migrated(path: Path) -> Iterator[None]:
    """Open an SQLite file as a second database, with today's schema."""
    config = {DEFAULT_DB_ALIAS: {"ENGINE": "django.db.backends.sqlite3", "NAME": str(path)}}
    connections.settings[_FILE] = connections.configure_settings(config)[DEFAULT_DB_ALIAS]
    try:
        call_command("migrate", database=_FILE, verbosity=0)
        yield
    finally:
        connections[_FILE].close()
        del connections[_FILE], connections.settings[_FILE]


def _copy_rows(source: str, target: str) -> int:
    """Replace all the target's rows with the source's, in one transaction."""
    models = [m for m in apps.get_models(include_auto_created=True) if not m._meta.proxy]
    tables = [model._meta.db_table for model in models]
    database = connections[target]
    with transaction.atomic(using=target), database.cursor() as cursor:
        for statement in database.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
        rows = sum(_copy_table(model, source, target) for model in models)
        for statement in database.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    return rows


def _copy_table(model: type[Model], source: str, target: str) -> int:
    # Plain INSERTs, because saving models would refresh their auto_now dates.
    database, fields = connections[target], model._meta.local_concrete_fields
    quote = database.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    slots = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({slots})"
    stored = model._base_manager.using(source).order_by()
    rows = stored.values_list(*(field.attname for field in fields)).iterator(_BATCH)
    copied = 0
    with database.cursor() as cursor:
        while batch := list(islice(rows, _BATCH)):
            prepared = [
                [f.get_db_prep_save(value, database) for f, value in zip(fields, row, strict=True)]
                for row in batch
            ]
            cursor.executemany(insert, prepared)
            copied += len(batch)
    return copied
