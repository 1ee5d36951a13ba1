from django.apps import AppConfig


class RecordsConfig(AppConfig):
    name = "games.records"

    def ready(self) -> None:
        import games.records.tally  # noqa: F401  (connects its receivers)
