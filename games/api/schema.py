"""The parts of the OpenAPI schema that every route shares."""

from http import HTTPStatus
from typing import Any

from django.conf import settings
from drf_spectacular import openapi
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter

from games.api import authentication, fields
from games.api.shapes import ErrorSerializer

_PATH_PARAMETERS: dict[str, Any] = {
    "id": OpenApiTypes.UUID,
    "variant": fields.VARIANT_KEY,
    "deal": fields.DEAL_NUMBER,
    "date": OpenApiTypes.DATE,
    "name": OpenApiTypes.STR,
}

_REFUSALS = {
    "400": "Bad input, or an action that the game does not allow.",
    "401": "The token is unknown or revoked.",
    "403": "Not allowed, or a session's CSRF header is missing.",
    "404": "It does not exist, or is not yours to see.",
    "413": "Past a size limit.",
    "415": "The body is neither JSON nor a form.",
    "429": "Past a rate limit. Wait for `Retry-After` seconds.",
    "503": "Not available just now. Wait for `Retry-After` seconds.",
}


class AutoSchema(openapi.AutoSchema):
    """A handler's docstring is its summary, and then its description."""

    def get_summary(self) -> str:
        return super().get_description().partition("\n\n")[0].removesuffix(".")

    def get_description(self) -> str:  # type: ignore[override]
        return super().get_description().partition("\n\n")[2]

    def get_tags(self) -> list[str]:
        return [type(self.view).__module__.rpartition(".")[2]]

    def get_override_parameters(self) -> list[Any]:
        return [
            OpenApiParameter(name, kind, OpenApiParameter.PATH)
            for name, kind in _PATH_PARAMETERS.items()
            if f"{{{name}}}" in self.path
        ]

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation is None:
            return None
        error = {"schema": self.resolve_serializer(ErrorSerializer(), "response").ref}
        takes_body = "requestBody" in operation
        if takes_body:
            # Forms are accepted for convenience, but cannot say null or tell 1 from "1".
            operation["requestBody"]["content"].pop("application/x-www-form-urlencoded", None)
        for parameter in operation.get("parameters", ()):
            if parameter["in"] == OpenApiParameter.QUERY:
                parameter["allowEmptyValue"] = True
                parameter["schema"].pop("minLength", None)
        names_something = "{" in self.path
        impossible = {
            "403": self.method == "GET" and not names_something,
            "404": not names_something,
            "415": not takes_body,
        }
        for status, response in operation["responses"].items():
            response["description"] = response["description"] or HTTPStatus(int(status)).phrase
        for status, meaning in _REFUSALS.items():
            if not impossible.get(status):
                refusal = {"description": meaning, "content": {"application/json": error}}
                operation["responses"].setdefault(status, refusal)
        operation["responses"] = dict(sorted(operation["responses"].items()))
        return operation


class TokenScheme(OpenApiAuthenticationExtension):
    target_class = authentication.TokenAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: openapi.AutoSchema) -> dict[str, str]:
        about = "A personal token, made on your account page."
        return {"type": "http", "scheme": "bearer", "description": about}


class SessionScheme(OpenApiAuthenticationExtension):
    target_class = authentication.SessionAuthentication
    name = "session"

    def get_security_definition(self, auto_schema: openapi.AutoSchema) -> dict[str, str]:
        return {
            "type": "apiKey",
            "in": "cookie",
            "name": settings.SESSION_COOKIE_NAME,
            "description": "A member's or a guest's session. Requests other than GET also need "
            "the `csrftoken` cookie, and its value in an `X-CSRFToken` header.",
        }
