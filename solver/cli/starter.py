"""patience starter VARIANT --winnable N"""

from argparse import Namespace
from contextlib import closing
from functools import partial
from pathlib import Path

from solver import starter
from solver.cli.arguments import Parser, whole_number, writable
from solver.cli.progress import Progress, mention_compiling, say
from solver.results import Verdict
from solver.rules import MAX_CATALOGUE_DEAL


def add_arguments(parser: Parser) -> None:
    parser.add_variant()
    parser.add_argument(
        "--winnable",
        metavar="N",
        type=whole_number("--winnable", most=MAX_CATALOGUE_DEAL),
        required=True,
        help="appraise deals from 1 on until this many are won",
    )
    parser.add_argument(
        "--folder", type=Path, default=starter.FOLDER, help="where to write (default: the package)"
    )
    parser.add_jobs()


def run(arguments: Namespace) -> None:
    variant = arguments.variant
    path = writable(starter.path_of(variant, arguments.folder))
    mention_compiling()
    from solver.appraisal import appraise
    from solver.batch import over_deals

    deals = range(1, MAX_CATALOGUE_DEAL + 1)
    appraisals, won, progress = [], 0, Progress()
    with closing(over_deals(partial(appraise, variant), deals, arguments.jobs)) as results:
        for found in results:
            appraisals.append(found)
            won += found.verdict is Verdict.WON
            progress.report(f"{won:,} of {arguments.winnable:,} won, in {found.number:,} deals")
            if won == arguments.winnable:
                break
    starter.write(variant, appraisals, arguments.folder)
    say(f"Wrote {len(appraisals):,} deals, {won:,} of them winnable, to {path}")
