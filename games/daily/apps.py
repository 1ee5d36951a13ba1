from django.apps import AppConfig


class DailyConfig(AppConfig):
    name = "games.daily"

    def ready(self) -> None:
        import games.daily.attempts  # noqa: F401  (connects its receivers)
