from django.apps import AppConfig


class PlayConfig(AppConfig):
    name = "games.play"

    def ready(self) -> None:
        import games.play.services  # noqa: F401  (connects its receiver)
