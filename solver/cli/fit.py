"""patience fit VARIANT"""

from argparse import Namespace

from solver.cli.arguments import Parser, whole_number, writable
from solver.cli.progress import Progress, mention_compiling, say

_AMOUNTS = (
    ("--blind-games", 10_000, "games played to teach the player who does not peek"),
    ("--games", 25_000, "games then played with the stock in view, to teach the search"),
    ("--rounds", 100, "rounds of tuning the search's lean; 0 for an easy game"),
)


def add_arguments(parser: Parser) -> None:
    parser.add_variant()
    for flag, default, meaning in _AMOUNTS:
        parser.add_argument(
            flag,
            metavar="N",
            type=whole_number(flag, least=0, most=10**8),
            default=default,
            help=f"{meaning} (default {default:,})",
        )
    parser.add_argument(
        "--graded",
        metavar="N",
        type=whole_number("--graded", least=0, most=10**8),
        help="accepted for older scripts; grades need no fitting",
    )


def run(arguments: Namespace) -> None:
    from solver.fitting.run import fit
    from solver.weights import path_of

    path = writable(path_of(arguments.variant))
    mention_compiling()
    fit(
        arguments.variant,
        blind_games=arguments.blind_games,
        games=arguments.games,
        rounds=arguments.rounds,
        report=Progress().report,
    )
    say(f"Wrote {path}")
