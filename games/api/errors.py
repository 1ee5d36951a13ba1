"""The framework's errors in the API's one shape. The site's middleware shapes the services'."""

from typing import Any

from django.core.exceptions import BadRequest, TooManyFieldsSent, TooManyFilesSent
from django.http.multipartparser import MultiPartParserError
from rest_framework import exceptions
from rest_framework.response import Response

from solver.rules.errors import quoted


def error_response(error: Exception, context: dict[str, Any]) -> Response | None:
    headers = {}
    match error:
        case exceptions.ValidationError():
            status, code, detail = 400, "bad_input", _sentences(error.detail)
        case exceptions.AuthenticationFailed():
            status, code, detail = 401, "bad_token", str(error)
            headers["WWW-Authenticate"] = "Bearer"
        case exceptions.MethodNotAllowed():
            allowed = ", ".join(context["view"].allowed_methods)
            status, code, detail = 405, "method_not_allowed", f"This route takes {allowed}."
        case exceptions.UnsupportedMediaType():
            sent = quoted(context["request"].content_type)
            status, code = 415, "unsupported_media_type"
            detail = f"Send the body as application/json, not {sent}."
        case exceptions.APIException():
            status, code, detail = error.status_code, str(error.get_codes()), str(error)
        case TooManyFieldsSent() | TooManyFilesSent():
            status, code, detail = 400, "bad_input", "The request has too many fields."
        case BadRequest() | MultiPartParserError():
            status, code, detail = 400, "bad_input", "The body cannot be read. Send JSON in UTF-8."
        case _:
            return None
    return Response({"code": code, "detail": detail}, status, headers=headers)


def _sentences(faults: Any) -> str:
    if isinstance(faults, dict):
        return " ".join(f"{name}: {_sentences(fault)}" for name, fault in faults.items())
    return str(faults[0] if isinstance(faults, list) else faults)
