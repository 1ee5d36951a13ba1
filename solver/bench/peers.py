"""Running another solver, and setting its results beside ours."""

import os
import subprocess
from dataclasses import dataclass
from statistics import median

from solver.bench.rows import Outcome
from solver.results import Verdict


class PeerError(Exception):
    """The program did not answer as that solver does."""


def run_timed(command: list[str], timeout: float, given: str = "") -> tuple[str, float]:
    """What the program printed, and the processor time that it took."""
    before = os.times()
    run = subprocess.run(command, input=given, capture_output=True, text=True, timeout=timeout)
    after = os.times()
    user = after.children_user - before.children_user
    return run.stdout, user + after.children_system - before.children_system


@dataclass(frozen=True)
class Comparison:
    ours: Outcome
    theirs: Outcome

    @property
    def disagreements(self) -> list[int]:
        """The deals that one solver won and the other called lost."""
        pairs = zip(self.ours.results, self.theirs.results, strict=True)
        return [
            number
            for number, (one, other) in enumerate(pairs, 1)
            if {one.verdict, other.verdict} == {Verdict.WON, Verdict.LOST}
        ]

    def __str__(self) -> str:
        ours, theirs = self.ours, self.theirs
        settled = [each for each in ours.results if each.verdict is not Verdict.UNKNOWN]
        given_up = [each.seconds for each in theirs.results if each.verdict is Verdict.UNKNOWN]
        # A peer's limit is on the clock, so on a busy machine it gets less of a processor.
        allowed = min(ours.row.seconds, median(given_up or [ours.row.seconds]))
        quick = sum(each.seconds <= allowed / 10 for each in settled)
        its_settled = len(theirs.results) - len(given_up)
        searching = ours.seconds - sum(each.replaying for each in ours.results)
        ratio, search_ratio = (
            time / max(theirs.seconds, 1e-3) for time in (ours.seconds, searching)
        )
        clash = ", ".join(map(str, self.disagreements))
        return (
            f"{theirs.name}: it settled {its_settled:,} within {allowed:.2g} s each, "
            f"and we {quick:,} within a tenth of that. In all we took {ratio:.3g} times its time, "
            f"or {search_ratio:.3g} without replaying lines. "
            + (f"Verdicts DISAGREE on deals {clash}." if clash else "No verdict disagrees.")
        )
