from django.apps import AppConfig


class CirclesConfig(AppConfig):
    name = "games.circles"

    def ready(self) -> None:
        from games.circles import export, members, settling  # noqa: F401  (they register themselves)
