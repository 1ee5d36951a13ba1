"""Saying on stderr what a long command is doing."""

import sys
import time

from solver.cache import is_compiled

_SECONDS_APART = 5


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def mention_compiling() -> None:
    if not is_compiled():
        say("Compiling the solver. This happens once, and takes about 20 seconds.")


class Progress:
    """Passes on a report now and then, and drops the rest."""

    def __init__(self) -> None:
        self._said = time.monotonic()

    def report(self, text: str) -> None:
        if time.monotonic() - self._said >= _SECONDS_APART:
            self._said = time.monotonic()
            say(text)
