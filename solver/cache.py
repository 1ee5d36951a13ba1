"""Where the compiled kernel is kept between runs. Importing this loads no compiled code."""

import atexit
import hashlib
import os
import shutil
import sys
import tempfile
from functools import cache
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path

_KERNEL = Path(__file__).with_name("kernel")


@cache
def kernel_folder() -> Path:
    """A writable folder for this very kernel.

    Numba misses edits to a function called from another file, hence the hash in the name.
    """
    root = os.environ.get("PATIENCE_CACHE_DIR") or user_cache_path("patience", appauthor=False)
    folder = Path(root).expanduser() / f"kernel-{_fingerprint()}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        # Compiling on every start is slow, but better than not starting.
        folder = Path(tempfile.mkdtemp(prefix="patience-kernel-"))
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


def is_compiled() -> bool:
    """Whether `warm_up` will only have to load the kernel from disk."""
    return _marker().exists()


def mark_compiled() -> None:
    _marker().touch()


def _marker() -> Path:
    # Numba files its work under the sources' path and drops it when their times change.
    stamps = [(str(source), source.stat().st_mtime) for source in _sources()]
    return kernel_folder() / f"compiled-{hashlib.sha256(repr(stamps).encode()).hexdigest()[:16]}"


def _fingerprint() -> str:
    tools = (sys.version, version("numba"), os.environ.get("NUMBA_BOUNDSCHECK"))
    digest = hashlib.sha256(repr(tools).encode())
    for source in _sources():
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


def _sources() -> list[Path]:
    return sorted(_KERNEL.glob("*.py"))
