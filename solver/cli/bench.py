"""patience bench [VARIANT ...]"""

import os
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from solver.bench import table
from solver.bench.plot import plot
from solver.bench.rows import ROWS, Outcome, Row
from solver.bench.solvitaire import SolvitaireError, can_play, measure_solvitaire
from solver.cli.arguments import Parser, UsageError, seconds, variant, whole_number, writable
from solver.cli.progress import Progress, mention_compiling
from solver.rules import MAX_CATALOGUE_DEAL

_QUICK_SHARE = 10


def add_arguments(parser: Parser) -> None:
    add = parser.add_argument
    add("variants", metavar="VARIANT", nargs="*", type=variant, help="only these (default: all)")
    add("--quick", action="store_true", help="a tenth of the deals, at a tenth of the time each")
    deals = whole_number("--deals", most=MAX_CATALOGUE_DEAL)
    add("--deals", metavar="N", type=deals, help="deals 1 to N in every row")
    add("--seconds", metavar="S", type=seconds, help="this long for each deal in every row")
    parser.add_jobs()
    add("--plot", metavar="FILE", type=Path, help="write deals settled against time, as SVG")
    add("--record", metavar="FILE", type=Path, help="keep each result here, and resume from it")
    add("--solvitaire", metavar="PATH", type=Path, help="run this Solvitaire binary alongside")


def run(arguments: Namespace) -> None:
    rows = [
        _sized(row, arguments)
        for row in ROWS
        if not arguments.variants or row.variant in arguments.variants
    ]
    rival = arguments.solvitaire
    if rival and not (rival.is_file() and os.access(rival, os.X_OK)):
        raise UsageError(f"{rival} is not a program that can be run.")
    for path in filter(None, (arguments.plot, arguments.record)):
        writable(path)
    mention_compiling()
    from solver.bench.measuring import measure, signature

    report = Progress().report
    outcomes: list[Outcome] = []

    def show(outcome: Outcome) -> None:
        outcomes.append(outcome)
        print(table.line_for(outcome), flush=True)

    print(table.heading(), flush=True)
    for row in rows:
        show(measure(row, arguments.jobs, arguments.record, report))
        if rival and can_play(row):
            try:
                show(measure_solvitaire(rival, row, report))
            except SolvitaireError as error:
                raise UsageError(error) from None
    print(f"\nSignature: {sum(map(signature, rows))}")
    if arguments.plot and outcomes:
        arguments.plot.write_text(plot(outcomes), encoding="utf-8")


def _sized(row: Row, arguments: Namespace) -> Row:
    share = _QUICK_SHARE if arguments.quick else 1
    return replace(
        row,
        deals=arguments.deals or row.deals // share,
        seconds=arguments.seconds or row.seconds / share,
    )
