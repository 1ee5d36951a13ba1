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
    return next(iter(fetch_all(model, lock=lock, related=related, **equal)), None)


def fetch_all(
    model: type[Row], *, lock: bool = False, related: str = "", **equal: Any
) -> list[Row]:
    """The rows whose fields equal these values, each with the one that its key `related` names.

    With `lock`, inside a transaction, nobody else can change them until that ends.
    """
    connection = connections[DEFAULT_DB_ALIAS]
    sql = _select(model, related, tuple(equal))
    # SQLite has no row locks, and needs none: its transactions run one at a time.
    if lock and connection.features.has_select_for_no_key_update:
        sql += " FOR NO KEY UPDATE"
    with _cursor(connection) as cursor:
        cursor.execute(sql, _lookups(model, equal, connection))
        found = cursor.fetchall()
    width = len(_names(model))
    rows = [_builder(model)(values[:width]) for values in found]
    if related:
        for row, values in zip(rows, found, strict=True):
            setattr(row, related, _builder(_field(model, related).related_model)(values[width:]))
    return rows


def insert(new: Sequence[Model]) -> None:
    """Save new rows of one model, whose keys are already set."""
    model = type(new[0])
    values = [value for row in new for value in _values(row, _names(model))]
    _execute(_insert(model, len(new)), values)


def update(row: Model, names: tuple[str, ...]) -> None:
    """Save these fields of a row whose key is `id`."""
    _execute(_update(type(row), names), _values(row, (*names, "id")))


def _execute(sql: str, values: list[Any]) -> None:
    with _cursor(connections[DEFAULT_DB_ALIAS]) as cursor:
        cursor.execute(sql, values)


def _values(row: Model, names: Sequence[str]) -> list[Any]:
    connection, model = connections[DEFAULT_DB_ALIAS], type(row)
    return [_field(model, name).get_db_prep_save(getattr(row, name), connection) for name in names]


def _lookups(model: type[Model], equal: dict[str, Any], connection: Any) -> list[Any]:
    return [_field(model, name).get_db_prep_value(equal[name], connection) for name in equal]


def _cursor(connection: Any) -> Any:
    """On Postgres, one that binds values on the server, which spares quoting them in Python."""
    # Django can log the statements of its own cursor only.
    if connection.vendor != "postgresql" or connection.queries_logged:
        return connection.cursor()
    connection.close_if_health_check_failed()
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
def _insert(model: type[Model], count: int) -> str:
    columns = [_column(model, name) for name in _names(model)]
    slots = ", ".join([f"({', '.join(['%s'] * len(columns))})"] * count)
    return f'INSERT INTO "{model._meta.db_table}" ({", ".join(columns)}) VALUES {slots}'


@cache
def _update(model: type[Model], names: tuple[str, ...]) -> str:
    changes = ", ".join(f"{_column(model, name)} = %s" for name in names)
    return f'UPDATE "{model._meta.db_table}" SET {changes} WHERE id = %s'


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
