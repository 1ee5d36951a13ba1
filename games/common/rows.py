"""Reading and writing single rows on the path of a move.

The ORM spends longer compiling these queries than the rest of a move takes. These functions build
the same SQL from the models' fields, once. They send no model signals.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar

import psycopg
from django.db import DEFAULT_DB_ALIAS, connections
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
    values = [_field(model, name).get_db_prep_value(equal[name], connection) for name in equal]
    with _cursor(connection) as cursor:
        cursor.execute(sql, values)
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
    model, names = type(row), _names(type(row))
    slots = ", ".join(["%s"] * len(names))
    columns = ", ".join(_column(model, name) for name in names)
    _write(f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({slots})', row, names)


def update(row: Model, names: Sequence[str]) -> None:
    """Save these fields of a row whose key is `id`."""
    model = type(row)
    changes = ", ".join(f"{_column(model, name)} = %s" for name in names)
    _write(f'UPDATE "{model._meta.db_table}" SET {changes} WHERE id = %s', row, [*names, "id"])


def _write(sql: str, row: Model, names: Sequence[str]) -> None:
    connection, model = connections[DEFAULT_DB_ALIAS], type(row)
    values = [
        _field(model, name).get_db_prep_save(getattr(row, name), connection) for name in names
    ]
    with _cursor(connection) as cursor:
        cursor.execute(sql, values)


def _cursor(connection: Any) -> Any:
    """On Postgres, one that prepares its statements, which Django's own cursor never does."""
    # Django can log the statements of its own cursor only.
    if connection.vendor != "postgresql" or connection.queries_logged:
        return connection.cursor()
    connection.ensure_connection()
    with connection.wrap_database_errors:
        return connection.make_cursor(psycopg.Cursor(connection.connection))


def _field(model: type[Model], name: str) -> Any:
    return model._meta.get_field(name)


def _column(model: type[Model], name: str) -> str:
    return f'"{_field(model, name).column}"'


def _names(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]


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
