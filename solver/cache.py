"""Where compiled kernels are kept between runs. Importing this loads no compiled code.

A kernel is a package of `solver`, named here without that prefix. Each has a folder of its own,
so a change to one compiles no other again.
"""

import atexit
import hashlib
import os
import re
import shutil
import sys
import tempfile
from functools import cache
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path

_SOLVER = Path(__file__).parent
_COMPILES = "from solver.kernel.compiling import"
_IMPORT = re.compile(r"^from solver\.(?!cache )([\w.]+) import (\([^)]*|.*)", re.MULTILINE)


@cache
def kernel_folder(kernel: str) -> Path:
    """A writable folder for this very kernel.

    Numba misses edits to a function called from another file, hence the hash in the name.
    """
    root = os.environ.get("PATIENCE_CACHE_DIR") or user_cache_path("patience", appauthor=False)
    folder = Path(root).expanduser() / f"{kernel}-{_fingerprint(kernel)}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        # Compiling on every start is slow, but better than not starting.
        folder = Path(tempfile.mkdtemp(prefix="patience-kernel-"))
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


def is_compiled(*kernels: str) -> bool:
    """Whether these kernels, or else the solver's own, will only have to be loaded from disk."""
    return all(_marker(kernel).exists() for kernel in kernels or ("kernel", "classic"))


def mark_compiled(kernel: str) -> None:
    _marker(kernel).touch()


def _marker(kernel: str) -> Path:
    # Numba files its work under the sources' path and drops it when their times change.
    stamps = [(str(source), source.stat().st_mtime) for source in _sources(kernel)]
    digest = hashlib.sha256(repr(stamps).encode())
    return kernel_folder(kernel) / f"compiled-{digest.hexdigest()[:16]}"


def _fingerprint(kernel: str) -> str:
    tools = (sys.version, version("numba"), os.environ.get("NUMBA_BOUNDSCHECK"))
    digest = hashlib.sha256(repr(tools).encode())
    for source in _sources(kernel):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


def _sources(kernel: str) -> list[Path]:
    """The kernel's modules that compile something, and all of `solver` that they draw on."""
    modules = (_SOLVER / kernel).glob("*.py")
    pending = [module for module in modules if _COMPILES in module.read_text("utf-8")]
    found: set[Path] = set()
    while pending:
        source = pending.pop()
        if source in found or not source.exists():
            continue
        found.add(source)
        for module, names in _IMPORT.findall(source.read_text("utf-8")):
            path = _SOLVER.joinpath(*module.split("."))
            pending.append(path.with_suffix(".py"))
            pending += [path / f"{name}.py" for name in re.findall(r"\w+", names)]
    return sorted(found)
