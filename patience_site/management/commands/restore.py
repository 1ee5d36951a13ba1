from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from patience_site import transfer


class Command(BaseCommand):
    help = "Load a backup, or the embedded database's file, into a database with no players."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        self.stdout.write(f"Restored {transfer.restore(file):,} rows from {file}.")
