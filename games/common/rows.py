"""Reading and writing single rows on the path of a move.

The ORM spends longer compiling these queries than the rest of a move takes. These functions build
the same SQL from the models' fields, once. They send no model signals.
"""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import cache
from typing import Any, TypeVar

import psycopg
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import Model

Row = TypeVar("Row", bound=Model)


def fetch_one(
    model: type[Row], *, lock: bool = False, related: str = "", **equal: Any
) -> Row | None:
    """The row whose fields equal these values, with the one that its key `related` points to.

    With `lock`, inside a transaction, nobody else can change the row until that ends.
    """
    connection = connections[DEFAULT_DB_ALIAS]
    sql = _select(model, related, tuple(equal))
    # SQLite has no row locks, and needs none: its transactions run one at a time.
    if lock and connection.features.has_select_for_no_key_update:
        sql += " FOR NO KEY UPDATE"
    with _cursor(connection) as cursor:
        cursor.execute(sql, _lookups(model, equal, connection))
        found = cursor.fetchone()
    if found is None:
        return None
    width = len(_names(model))
    row = _builder(model)(found[:width])
    if related:
        setattr(row, related, _builder(_field(model, related).related_model)(found[width:]))
    return row


def insert(row: Model) -> None:
    """Save a new row whose key is already set."""
    _execute(_insert(type(row)), _values(row, _names(type(row))))


def update(row: Model, names: tuple[str, ...]) -> None:
    """Save these fields of a row whose key is `id`."""
    _execute(_update(type(row), names, ("id",)), _values(row, (*names, "id")))


def update_and_insert(
    row: Model, names: tuple[str, ...], new: Model, *, lock: Model, **equal: Any
) -> bool:
    """Holding the row `lock`, do both if `row`'s stored fields equal these values; else neither.

    On Postgres this is one statement, where a transaction would take five round trips.
    """
    connection, model = connections[DEFAULT_DB_ALIAS], type(row)
    equal["id"] = row.pk
    change = _update(model, names, tuple(equal))
    values = _values(row, names) + _lookups(model, equal, connection)
    if connection.vendor != "postgresql":
        with transaction.atomic():
            if done := bool(_execute(change, values)):
                insert(new)
            return done
    held = f'SELECT FROM "{lock._meta.db_table}" WHERE id = %s FOR NO KEY UPDATE'
    sql = f"WITH done AS ({change} AND EXISTS ({held}) RETURNING 1) {_insert(type(new))} FROM done"
    values += [lock.pk, *_values(new, _names(type(new)))]
    # A savepoint keeps a failure from spoiling the caller's transaction.
    with transaction.atomic() if connection.in_atomic_block else nullcontext():
        return bool(_execute(sql, values))


def _execute(sql: str, values: list[Any]) -> int:
    with _cursor(connections[DEFAULT_DB_ALIAS]) as cursor:
        cursor.execute(sql, values)
        return cursor.rowcount


def _values(row: Model, names: Sequence[str]) -> list[Any]:
    connection, model = connections[DEFAULT_DB_ALIAS], type(row)
    return [_field(model, name).get_db_prep_save(getattr(row, name), connection) for name in names]


def _lookups(model: type[Model], equal: dict[str, Any], connection: Any) -> list[Any]:
    return [_field(model, name).get_db_prep_value(equal[name], connection) for name in equal]


def _cursor(connection: Any) -> Any:
    """On Postgres, one that prepares its statements, which Django's own cursor never does."""
    # Django can log the statements of its own cursor only.
    if connection.vendor != "postgresql" or connection.queries_logged:
        return connection.cursor()
    connection.ensure_connection()
    with connection.wrap_database_errors:
        return connection.make_cursor(psycopg.Cursor(connection.connection))


@cache
def _field(model: type[Model], name: str) -> Any:
    return model._meta.get_field(name)


def _column(model: type[Model], name: str) -> str:
    return f'"{_field(model, name).column}"'


@cache
def _names(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]


@cache
def _insert(model: type[Model]) -> str:
    columns = [_column(model, name) for name in _names(model)]
    slots = ", ".join(["%s"] * len(columns))
    return f'INSERT INTO "{model._meta.db_table}" ({", ".join(columns)}) SELECT {slots}'


@cache
def _update(model: type[Model], names: tuple[str, ...], equal: tuple[str, ...]) -> str:
    changes = ", ".join(f"{_column(model, name)} = %s" for name in names)
    where = " AND ".join(f"{_column(model, name)} = %s" for name in equal)
    return f'UPDATE "{model._meta.db_table}" SET {changes} WHERE {where}'


@cache
def _select(model: type[Model], related: str, equal: tuple[str, ...]) -> str:
    columns = [f"a.{_column(model, name)}" for name in _names(model)]
    tables = f'"{model._meta.db_table}" a'
    if related:
        other = _field(model, related).related_model
        columns += [f"b.{_column(other, name)}" for name in _names(other)]
        tables += f' JOIN "{other._meta.db_table}" b ON b.id = a.{_column(model, related)}'
    where = " AND ".join(f"a.{_column(model, name)} = %s" for name in equal)
    return f"SELECT {', '.join(columns)} FROM {tables} WHERE {where}"


@cache
def _builder(model: type[Row]) -> Callable[[Sequence[Any]], Row]:
    """Makes an instance from its columns, converted as the ORM would convert them."""
    compiler = model._base_manager.all().query.get_compiler(DEFAULT_DB_ALIAS)
    columns = [field.cached_col for field in model._meta.concrete_fields]
    converters, names = compiler.get_converters(columns), _names(model)

    def build(values: Sequence[Any]) -> Row:
        (converted,) = compiler.apply_converters([values], converters)
        return model.from_db(DEFAULT_DB_ALIAS, names, converted)

    return build
