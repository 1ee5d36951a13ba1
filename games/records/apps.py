from django.apps import AppConfig


class RecordsConfig(AppConfig):
    name = "games.records"

    def ready(self) -> None:
        from games.records import export, sightings, tally  # noqa: F401  (they register themselves)
