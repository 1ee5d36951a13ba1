from django.apps import AppConfig


class RemindersConfig(AppConfig):
    name = "games.reminders"

    def ready(self) -> None:
        from games.reminders import export  # noqa: F401  (it registers itself)
