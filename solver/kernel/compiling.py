"""The two ways a kernel function is compiled.

Python allocates every array, so reference counting is off (`_nrt`): it would cost an atomic
operation each time an array is handed from one function to another.
"""

from collections.abc import Callable
from typing import Any

import numba
from numba.extending import intrinsic

from solver.cache import kernel_folder

Compiled = Callable[..., Any]

# Numba's type stubs leave out these options, its settings and how intrinsics are called.
_numba: Any = numba
_intrinsic: Compiled = intrinsic
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

# Arithmetic on bytes is unsigned, and Numba would join that with a signed value as a float.
signed: Compiled = numba.int64
unsigned: Compiled = numba.uint64


def inner(function: Compiled) -> Compiled:
    """For a function that only the kernel calls."""
    return _numba.njit(function, no_cpython_wrapper=True, **_OPTIONS)


def entry(function: Compiled) -> Compiled:
    """For a function that Python calls. It is kept on disk and releases the GIL."""
    usual = _numba.config.CACHE_DIR
    _numba.config.CACHE_DIR = str(kernel_folder())
    try:
        return _numba.njit(function, nogil=True, cache=True, **_OPTIONS)
    finally:
        _numba.config.CACHE_DIR = usual


@_intrinsic
def lowest_bit(_typing: Any, mask: Any) -> Any:
    """The index of the lowest bit set."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(numba.boolean, False))

    return numba.int64(numba.int64), generate
