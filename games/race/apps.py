from django.apps import AppConfig


class RaceConfig(AppConfig):
    name = "games.race"

    def ready(self) -> None:
        import games.race.services  # noqa: F401  (connects its receiver)
