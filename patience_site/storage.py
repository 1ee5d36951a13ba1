from typing import Any

from whitenoise.storage import CompressedManifestStaticFilesStorage

# htmx's extensions, which no page loads, name their imports in a way that Django misreads.
_UNUSED = "django_htmx/ext/"


class HashedStaticFiles(CompressedManifestStaticFilesStorage):
    """Hashed and compressed, with the imports between ES modules rewritten too."""

    support_js_module_import_aggregation = True

    def post_process(self, paths: dict[str, Any], **options: Any) -> Any:
        used = {name: source for name, source in paths.items() if not name.startswith(_UNUSED)}
        return super().post_process(used, **options)

    def create_compressor(self, **options: Any) -> Any:
        # Brotli would spend most of a minute on the API browser's bundles.
        return super().create_compressor(**options, use_brotli=False)
