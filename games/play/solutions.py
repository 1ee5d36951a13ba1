"""Winning lines that apps above this one hold, such as those of closed daily boards."""

from collections.abc import Callable

from solver.results import Appraisal
from solver.rules import Variant

Source = Callable[[Variant, int], Appraisal | None]

_sources: list[Source] = []


def source(find: Source) -> Source:
    """Register a function that gives a won deal's appraisal, if anyone may know of it."""
    _sources.append(find)
    return find


def published(variant: Variant, number: int) -> Appraisal | None:
    return next(filter(None, (find(variant, number) for find in _sources)), None)
