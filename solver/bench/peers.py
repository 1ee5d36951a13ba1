"""Running another solver, and setting its results beside ours."""

import os
import subprocess
from dataclasses import dataclass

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
        quick = sum(each.seconds <= ours.row.seconds / 10 for each in settled)
        its_settled = len(theirs.results) - theirs.count(Verdict.UNKNOWN)
        searching = ours.seconds - sum(each.replaying for each in ours.results)
        ratio, search_ratio = (
            time / max(theirs.seconds, 1e-3) for time in (ours.seconds, searching)
        )
        clash = ", ".join(map(str, self.disagreements))
        return (
            f"{theirs.name}: it settled {its_settled:,}, and we {quick:,} in a tenth of the time "
            f"allowed. We took {ratio:.3g} times its time ({search_ratio:.3g} without replay). "
            + (f"Verdicts DISAGREE on deals {clash}." if clash else "No verdict disagrees.")
        )
