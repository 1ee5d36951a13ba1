"""Running one function over many deals, in order, on one core or several."""

import multiprocessing
import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from itertools import islice
from multiprocessing.pool import AsyncResult
from typing import Any, TypeVar

from solver.nopeek import play_without_peeking
from solver.results import Result
from solver.rules import Variant, deal
from solver.search import solve, warm_up

T = TypeVar("T")

_AHEAD = 100  # Parcels per worker, so that one slow deal does not leave the others idle.
_PARCEL_SECONDS = 0.02  # Quick deals go several at a time, to outweigh the cost of sending them.
_LARGEST_PARCEL = 8


def solve_deal(variant: Variant, number: int, *, peek: bool, **budget: Any) -> Result:
    return (solve if peek else play_without_peeking)(deal(variant, number), **budget)


def over_deals(
    work: Callable[[int], T], numbers: Iterable[int], jobs: int, variant: Variant | None = None
) -> Generator[T, None, None]:
    """`map(work, numbers)`, lazily. With several jobs, `work` must be fit to pickle.

    Naming the `variant` spares compiling the other games' kernel.
    """
    warm_up(variant)
    if jobs == 1:
        yield from map(work, numbers)
        return
    # Forked workers inherit the loaded kernel; elsewhere forking is unsafe or missing.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    remaining = iter(numbers)
    pending: deque[AsyncResult[tuple[list[T], float]]] = deque()
    size = 1
    with context.Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        while True:
            while len(pending) < _AHEAD * jobs and (parcel := list(islice(remaining, size))):
                pending.append(pool.apply_async(_work_through, (work, parcel)))
            if not pending:
                return
            results, seconds_each = pending.popleft().get()
            quick = seconds_each * size < _PARCEL_SECONDS
            size = min(size + 1, _LARGEST_PARCEL) if quick else 1
            yield from results


def _work_through(work: Callable[[int], T], numbers: list[int]) -> tuple[list[T], float]:
    started = time.perf_counter()
    return [work(number) for number in numbers], (time.perf_counter() - started) / len(numbers)
