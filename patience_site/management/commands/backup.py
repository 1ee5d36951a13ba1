from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from patience_site import transfer


class Command(BaseCommand):
    help = "Write all the site's data to a new file. The site can keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            transfer.back_up(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        self.stdout.write(f"Wrote {file} ({file.stat().st_size:,} bytes).")
