from django.apps import AppConfig


class CoachConfig(AppConfig):
    name = "games.coach"

    def ready(self) -> None:
        from games.coach import puzzles  # noqa: F401  (it registers itself)
