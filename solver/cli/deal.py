"""patience deal VARIANT NUMBER"""

import json
from argparse import Namespace

from solver.cli.arguments import Parser, deal_number
from solver.rules import deal


def add_arguments(parser: Parser) -> None:
    parser.add_variant()
    parser.add_argument("number", metavar="NUMBER", type=deal_number, help="up to 20 digits")
    parser.add_argument("--json", action="store_true", help="print the columns and stock as JSON")


def run(arguments: Namespace) -> None:
    position = deal(arguments.variant, arguments.number)
    if arguments.json:
        print(json.dumps({"columns": position.columns, "stock": position.stock}))
        return
    print(f"{arguments.variant.name}, deal {arguments.number}. Each pile's top card is its last.")
    for number, column in enumerate(position.columns, 1):
        print(f"{number:>5}  {' '.join(column)}")
    print(f"Stock  {' '.join(position.stock)}")
