"""Readers for settings in the environment. A bad value is refused by name."""

import os
import re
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
_ADDRESS = re.compile(
    r"(https?://)?(?P<subdomains>\*?\.)?(?P<host>[\w.-]*\w|\[[\da-f:.]+\]|\*)\.?(:\d+)?/?"
)


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def require(*names: str) -> None:
    if missing := [name for name in names if not text(name)]:
        raise ImproperlyConfigured(f"{', '.join(missing)} must be set in production.")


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


def choice(name: str, *choices: str) -> str:
    """One of these words, and by default the first."""
    value = text(name, choices[0]).lower()
    if value not in choices:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
    return value


def contact(name: str) -> str:
    value = text(name).removeprefix("mailto:")
    if value and not re.fullmatch(r"https?://\S+|[^\s:@]+@[^\s:@]+", value):
        raise ImproperlyConfigured(
            f"{name} must be an email address or start with https://, not {value!r}."
        )
    return value


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def hosts(name: str) -> list[str]:
    """Host names as Django wants them, from names or addresses as people write them."""
    found = []
    for word in words(name):
        written = _ADDRESS.fullmatch(word.lower())
        try:
            host = (written["host"] if written else "").encode("idna").decode()
        except UnicodeError:
            host = ""
        if not (written and host):
            raise ImproperlyConfigured(
                f"{name} must hold names such as cards.example.com, not {word!r}."
            )
        found.append(f".{host}" if written["subdomains"] else host)
    return found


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
    if url and parts.scheme == "rediss" and "ssl_cert_reqs" not in parts.query:
        # The cache checks certificates by default, but the broker has to be told to.
        return f"{url}{'&' if parts.query else '?'}ssl_cert_reqs=required"
    return url


def folder(name: str, default: Path) -> Path:
    return Path(text(name, str(default))).expanduser().absolute()


def data_path() -> Path:
    return folder("PATIENCE_DATA_DIR", platformdirs.user_data_path("patience", appauthor=False))


def data_dir() -> Path:
    """The data folder, made if need be."""
    path = data_path()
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
    config["OPTIONS"] = {"connect_timeout": 3, **config.get("OPTIONS", {})}
    config["DISABLE_SERVER_SIDE_CURSORS"] = True  # They do not survive a pooler.
    return config
