"""A backup as a file: sealing it, telling whether it is whole, and keeping the last few.

The seal is a checksum in the two fields of SQLite's header that are left to applications, so a
sealed backup is still an ordinary database. Backups from 1.0.0, and live databases, have none.
"""

import os
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

from django.utils import timezone

# See https://www.sqlite.org/fileformat.html#the_database_header
_HEADER_SIZE = 100
_PAGE_SIZE, _PAGE_COUNT = slice(16, 18), slice(28, 32)
_WRITE_VERSION, _WITH_WAL = 18, 2
_USER_VERSION, _APPLICATION_ID = slice(60, 64), slice(68, 72)
_SEALED = b"Pati"

_DATED = "patience-%Y-%m-%d-%H%M%S.backup"


class DamagedError(Exception):
    """Its text finishes the sentence "FILE cannot be used:"."""


def seal(path: Path) -> None:
    with path.open("r+b") as file:
        file.seek(_APPLICATION_ID.start)
        file.write(_SEALED)
        file.flush()
        file.seek(_USER_VERSION.start)
        file.write(_checksum(path))
        file.flush()
        os.fsync(file.fileno())


def check_bytes(path: Path) -> bool:
    """Check the file's length and any seal, and say whether it had one."""
    with path.open("rb") as file:
        header = file.read(_HEADER_SIZE)
    if len(header) < _HEADER_SIZE or not header.startswith(b"SQLite format 3\0"):
        raise DamagedError("it is not a Patience backup")
    # SQLite itself would read the missing end of a page as zeros.
    page_size, size = int.from_bytes(header[_PAGE_SIZE]), path.stat().st_size
    page_size = 2**16 if page_size == 1 else page_size
    expected = page_size * int.from_bytes(header[_PAGE_COUNT])
    is_live = path.with_name(f"{path.name}-wal").exists()  # Then the log has the last word.
    if size != expected and not (is_live and page_size and size % page_size == 0):
        raise DamagedError(f"it has {size:,} bytes where it should have {expected:,}")
    # A backup that has since served as a site's database has outlived its seal.
    is_sealed = header[_APPLICATION_ID] == _SEALED and header[_WRITE_VERSION] != _WITH_WAL
    if is_sealed and header[_USER_VERSION] != _checksum(path):
        raise DamagedError("it has changed since it was written")
    return is_sealed


def check_structure(path: Path) -> None:
    with closing(sqlite3.connect(path)) as database:
        if database.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise DamagedError("its tables are damaged")
        if orphan := database.execute("PRAGMA foreign_key_check").fetchone():
            raise DamagedError(f"rows are missing from {orphan[2]}")


def dated_name() -> str:
    return timezone.now().strftime(_DATED)


def dated_backups(folder: Path) -> list[Path]:
    """Those that `backup --keep` has made, the newest first."""
    return sorted(folder.glob("patience-????-??-??-??????.backup"), reverse=True)


def _checksum(path: Path) -> bytes:
    with path.open("rb") as file:
        header = bytearray(file.read(_HEADER_SIZE))
        del header[_USER_VERSION]
        checksum = zlib.crc32(header)
        while block := file.read(2**20):
            checksum = zlib.crc32(block, checksum)
    return checksum.to_bytes(4)
