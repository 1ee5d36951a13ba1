"""Settings for Django REST framework and its schema."""

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "games.api.authentication.TokenAuthentication",
        "games.api.authentication.SessionAuthentication",
    ],
    # The services check access and count rate limits, so that pages and API agree.
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.AllowAny"],
    "DEFAULT_PARSER_CLASSES": ["games.api.parsing.JSONParser", "games.api.parsing.FormParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "games.api.parsing.AlwaysJSON",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "games.api.schema.AutoSchema",
    "EXCEPTION_HANDLER": "games.api.errors.error_response",
    "UNICODE_JSON": False,  # Escapes can carry any text, even half of a surrogate pair.
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Patience API",
    "DESCRIPTION": (
        "Play patience from a program. Send a personal token, or use a session as the pages do. "
        "A card is rank then suit (`AS`, `TH`, `KD`), and the last card of a list is the top one. "
        "Moves look like `d` (turn the stock), `r` (turn the waste over), `3-5`, `3-5x4` (four "
        "cards), `w-5`, `3-f` and `w-f` (home). Every error is a `code` and a `detail`."
    ),
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "POSTPROCESSING_HOOKS": ["drf_spectacular.hooks.postprocess_schema_enum_id_removal"],
    "COMPONENT_SPLIT_PATCH": False,
    "SORT_OPERATIONS": False,
    "SORT_OPERATION_PARAMETERS": False,
}
