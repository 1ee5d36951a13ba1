"""Running Solvitaire (github.com/thecharlieblake/Solvitaire) on the same deals."""

import json
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from solver.bench.rows import Outcome, Row
from solver.results import Result, Verdict
from solver.rules import Build, Lift, Pile, Space, Variant, deal

_BUILDS = {
    Build.SUIT: "same-suit",
    Build.ALTERNATE_COLOURS: "red-black",
    Build.ANY_SUIT: "any-suit",
}
_VERDICTS = {
    "solved": Verdict.WON,
    "unsolvable": Verdict.LOST,
    "timed-out": Verdict.UNKNOWN,
    "memory-limit-reached": Verdict.UNKNOWN,
}
_GRACE_SECONDS = 60  # It frees its cache after its own time is up.


class SolvitaireError(Exception):
    """The program did not answer as Solvitaire does."""


def can_play(row: Row) -> bool:
    """Its rules files cannot limit redeals or lift unordered cards."""
    return row.peek and row.variant.lift is Lift.TOP and row.variant.passes == 1


def measure_solvitaire(program: Path, row: Row, report: Callable[[str], None]) -> Outcome:
    results = []
    with tempfile.TemporaryDirectory() as folder:
        rules_file, deal_file = Path(folder, "rules.json"), Path(folder, "deal.json")
        rules_file.write_text(json.dumps(_rules(row.variant)))
        # "Smart" first spends an extra tenth of the time on unsound short cuts, which wins more.
        options = ("--classify", "--streamliners", "smart-solvability", "--custom-rules")
        timeout = ("--timeout", str(max(round(1000 * row.seconds), 1)))
        command = [str(program.resolve()), *options, str(rules_file), *timeout, str(deal_file)]
        for number in range(1, row.deals + 1):
            position = deal(row.variant, number)
            piles = {
                "tableau piles": [*map(_spelt, position.columns)],
                "stock": _spelt(position.stock),
            }
            deal_file.write_text(json.dumps(piles))
            results.append(_run(command, row.seconds))
            report(f"Solvitaire, {row.name}: deal {number:,} of {row.deals:,}")
    return Outcome(row, f"{row.name}, Solvitaire", results)


def _run(command: list[str], seconds: float) -> Result:
    started = time.perf_counter()
    try:
        limit = 2 * seconds + _GRACE_SECONDS
        output = subprocess.run(command, capture_output=True, timeout=limit).stdout
        # Each of its two searches gives 12 fields, the third of them its count of positions.
        fields = [field.strip() for field in output.decode().splitlines()[-1].split(",")]
        nodes = sum(int(field or 0) for field in fields[3:-1:12])
        return Result(_VERDICTS[fields[-1]], (), nodes, time.perf_counter() - started)
    except (OSError, subprocess.TimeoutExpired, LookupError, ValueError):
        raise SolvitaireError(f"{command[0]} did not answer as Solvitaire does.") from None


def _rules(variant: Variant) -> dict[str, object]:
    return {
        "tableau piles": {
            "count": len(variant.heights),
            "build policy": _BUILDS[variant.build],
            "spaces policy": "any" if variant.space is Space.ANY else "kings",
        },
        "stock": {"size": variant.stock_size, "deal count": variant.turn},
        "two decks": variant.packs == 2,
    }


def _spelt(pile: Pile) -> list[str]:
    return [card.replace("T", "10") for card in pile]
