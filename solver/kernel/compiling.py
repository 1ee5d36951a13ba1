"""The two ways a kernel function is compiled.

Python allocates every array, so reference counting is off (`_nrt`): it would cost an atomic
operation each time an array is handed from one function to another.
"""

from collections.abc import Callable
from typing import Any

import numba
import numba.extending

from solver.cache import kernel_folder

Compiled = Callable[..., Any]

# Numba's type stubs leave out these options, its settings and how intrinsics are called.
_numba: Any = numba
intrinsic: Compiled = numba.extending.intrinsic
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

# Arithmetic on bytes is unsigned, and Numba would join that with a signed value as a float.
signed: Compiled = numba.int64
unsigned: Compiled = numba.uint64


def inner(function: Compiled) -> Compiled:
    """For a function that only the kernel calls."""
    return _numba.njit(function, no_cpython_wrapper=True, forceinline=True, **_OPTIONS)


def entry(function: Compiled) -> Compiled:
    """For a function that Python calls. It releases the GIL, and is kept in its kernel's folder."""
    kernel = function.__module__.removeprefix("solver.").partition(".")[0]
    usual = _numba.config.CACHE_DIR
    _numba.config.CACHE_DIR = str(kernel_folder(kernel))
    try:
        return _numba.njit(function, nogil=True, cache=True, **_OPTIONS)
    finally:
        _numba.config.CACHE_DIR = usual
