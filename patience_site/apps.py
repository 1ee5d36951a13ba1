from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "patience_site"

    def ready(self) -> None:
        # Here rather than in the package's __init__, so that `patience solve` starts without it.
        from patience_site import celery  # noqa: F401
