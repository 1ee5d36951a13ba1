from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "patience_site"

    def ready(self) -> None:
        # Here rather than in the package's __init__, so that `patience solve` starts without it.
        import patience_site.celery  # noqa: F401
