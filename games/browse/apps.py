from django.apps import AppConfig


class BrowseConfig(AppConfig):
    name = "games.browse"

    def ready(self) -> None:
        from games.browse import challenges  # noqa: F401  (it registers itself)
