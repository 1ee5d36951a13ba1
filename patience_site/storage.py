from whitenoise.storage import CompressedManifestStaticFilesStorage


class HashedStaticFiles(CompressedManifestStaticFilesStorage):
    """Hashed and compressed, with the imports between ES modules rewritten too."""

    support_js_module_import_aggregation = True
