from django.apps import AppConfig


class RaceConfig(AppConfig):
    name = "games.race"

    def ready(self) -> None:
        # They register the section of the data download, and a receiver.
        from games.race import records, services  # noqa: F401
