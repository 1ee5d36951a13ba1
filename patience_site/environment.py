"""Readers for settings in the environment. A bad value is refused by name."""

import os
import secrets
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import available_timezones

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured

from solver.rules import UnknownVariantError, get_variant

_TRUE, _FALSE = ("1", "true", "yes", "on"), ("0", "false", "no", "off")


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def required(name: str) -> str:
    if value := text(name):
        return value
    raise ImproperlyConfigured(f"{name} must be set in production.")


def flag(name: str, default: bool = False) -> bool:
    value = text(name).lower()
    if value and value not in _TRUE + _FALSE:
        raise ImproperlyConfigured(f"{name} must be true or false, not {value!r}.")
    return value in _TRUE if value else default


def integer(name: str, default: int, *, most: int, least: int = 0) -> int:
    value = text(name, str(default))
    digits = value.replace(",", "").replace("_", "")
    if not (digits.isdecimal() and len(digits) < 20 and least <= int(digits) <= most):
        raise ImproperlyConfigured(
            f"{name} must be a whole number from {least} to {most:,}, not {value!r}."
        )
    return int(digits)


def time_zone(name: str) -> str:
    value = text(name, "UTC")
    if value == "UTC":
        return value
    for zone in available_timezones():
        if zone.lower() == value.lower().replace(" ", "_"):
            return zone
    raise ImproperlyConfigured(f"{name} must be a zone such as Australia/Adelaide, not {value!r}.")


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def variant_keys(name: str) -> list[str]:
    try:
        return [get_variant(word).key for word in words(name)]
    except UnknownVariantError as error:
        raise ImproperlyConfigured(f"{name}: {error}") from None


def redis_url() -> str:
    url = text("REDIS_URL")
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("redis", "rediss") and parts.port != 0
    except ValueError:
        valid = False
    if url and not valid:
        raise ImproperlyConfigured("REDIS_URL must look like redis://HOST:6379/0.")
    return url


def data_dir() -> Path:
    default = platformdirs.user_data_dir("patience", appauthor=False)
    path = Path(text("PATIENCE_DATA_DIR", default)).expanduser().absolute()
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot keep data in {path}: {error.strerror}.") from None
    return path


def kept_secret_key() -> str:
    """A key made on first use and kept beside the data, so that logins survive a restart."""
    path = data_dir() / "secret-key"
    try:
        if not (path.exists() and path.read_text()):
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text()
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot keep a key in {path}: {error.strerror}.") from None


def database() -> dict[str, Any]:
    """Postgres if DATABASE_URL is set, else SQLite in the data folder."""
    url = text("DATABASE_URL")
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": data_dir() / "patience.sqlite3",
            # Without WAL and IMMEDIATE, concurrent writers fail as "locked" instead of waiting.
            "OPTIONS": {
                "init_command": "PRAGMA journal_mode=WAL",
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
            },
        }
    try:
        config: dict[str, Any] = dict(dj_database_url.parse(url))
    except ValueError:
        config = {}
    if config.get("ENGINE") != "django.db.backends.postgresql":
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://USER:PASSWORD@HOST/NAME."
        )
    config["OPTIONS"] = {"connect_timeout": 3, "prepare_threshold": 2, **config.get("OPTIONS", {})}
    return config
