from typing import Any

from django.contrib.staticfiles.apps import StaticFilesConfig
from whitenoise.storage import CompressedManifestStaticFilesStorage


class UsedStaticFiles(StaticFilesConfig):
    """Leaves out what libraries ship and no page loads. Django cannot hash htmx's extensions."""

    ignore_patterns = [
        *StaticFilesConfig.ignore_patterns,
        "django_htmx/ext/*",
        "rest_framework",
        "redoc",
    ]


class HashedStaticFiles(CompressedManifestStaticFilesStorage):
    """Hashed and compressed, with the imports between ES modules rewritten too."""

    support_js_module_import_aggregation = True

    def create_compressor(self, **options: Any) -> Any:
        # Brotli would spend most of a minute on the API browser's bundles.
        return super().create_compressor(**options, use_brotli=False)
