"""The starter catalogue: deals 1 to N of each variant, appraised. This loads no compiled code.

A file is xz-compressed text with a line per deal: its number, verdict, grade (0 for none), whether
it was won without peeking (0 or 1), the effort allowed and the winning moves.
"""

import lzma
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from solver.results import Appraisal, Difficulty, Verdict
from solver.rules import Variant, format_line, parse_move

FOLDER = Path(__file__).with_name("data")

_parse_move = cache(parse_move)  # Two million moves are spelt in a thousand ways.


def path_of(variant: Variant, folder: Path = FOLDER) -> Path:
    return folder / f"{variant.key}.txt.xz"


def read(variant: Variant, folder: Path = FOLDER) -> Iterator[Appraisal]:
    """Every deal from 1 on, in order, lost and unknown ones too."""
    path = path_of(variant, folder)
    if not path.exists():
        return
    with lzma.open(path, "rt", encoding="ascii") as lines:
        for line in lines:
            number, verdict, grade, fair, effort, *moves = line.split()
            yield Appraisal(
                int(number),
                Verdict(verdict),
                tuple(map(_parse_move, moves)),
                Difficulty(int(grade)) if int(grade) else None,
                fair == "1",
                int(effort),
            )


def write(variant: Variant, appraisals: Iterable[Appraisal], folder: Path = FOLDER) -> None:
    """Replace a variant's file, once all of the new one is ready."""
    path = path_of(variant, folder)
    text = "".join(
        f"{found.number} {found.verdict} {int(found.difficulty or 0)} "
        f"{found.won_without_peeking:d} {found.effort} {format_line(found.moves)}\n"
        for found in appraisals
    )
    draft = path.with_suffix(".draft")
    draft.write_bytes(lzma.compress(text.encode("ascii")))
    draft.replace(path)
