from typing import Any

from django.core.management import CommandError, CommandParser
from django.core.management.commands import check

from patience_site.checkup import check_up


class Command(check.Command):
    help = "Check the settings. With --deploy, also say whether each part of the site is well."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--strict", action="store_true", help="With --deploy, fail if any part is not well."
        )

    def handle(self, *app_labels: Any, **options: Any) -> None:
        findings = check_up() if options["deploy"] else []
        for part, is_well, words in findings:
            self.stdout.write(f"{part + ':':<10}{'well' if is_well else 'NOT WELL'}. {words}")
        super().handle(*app_labels, **options)
        unwell = [finding.part.lower() for finding in findings if not finding.is_well]
        if unwell and options["strict"]:
            raise CommandError(f"Not well: {', '.join(unwell)}.")
