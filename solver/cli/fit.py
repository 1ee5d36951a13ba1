"""patience fit VARIANT"""

from argparse import Namespace

from solver.cli.arguments import Parser, whole_number, writable
from solver.cli.progress import Progress, mention_compiling, say

_AMOUNTS = (
    ("--blind-games", 10_000, "games played to teach the player who does not peek"),
    ("--games", 25_000, "games played with every card in view; all that a classic game needs"),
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
    from solver.classic import encoding, fitting
    from solver.fitting.run import fit
    from solver.weights import path_of

    variant = arguments.variant
    path = writable((encoding.weights_path if variant.classic else path_of)(variant))
    mention_compiling(variant)
    if variant.classic:
        fitting.fit(variant, arguments.games, Progress().report)
    else:
        fit(
            variant,
            blind_games=arguments.blind_games,
            games=arguments.games,
            rounds=arguments.rounds,
            report=Progress().report,
        )
    say(f"Wrote {path}")
