"""Reading request bodies."""

import json
from collections.abc import Iterable, Mapping
from typing import IO, Any
from urllib.parse import parse_qsl

from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from games.common.errors import BadInput


class JSONParser(BaseParser):
    media_type = "application/json"

    def parse(
        self,
        stream: IO[bytes],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        return self.read(stream.read())

    def read(self, body: bytes) -> dict[str, Any]:
        try:
            fields = json.loads(body)
        except json.JSONDecodeError as error:
            raise BadInput(f"The body is not JSON: {error}.", code="bad_json") from None
        except UnicodeError:
            raise BadInput("The body is not in UTF-8.", code="bad_json") from None
        except ValueError:
            raise BadInput("A number in the body is too long.", code="bad_json") from None
        except RecursionError:
            raise BadInput("The body is nested too deeply.", code="bad_json") from None
        if not isinstance(fields, dict):
            raise BadInput("The body must be a JSON object.", code="bad_json")
        return fields


class FormParser(JSONParser):
    """Form fields, or JSON that `curl -d` has labelled as a form."""

    media_type = "application/x-www-form-urlencoded"

    def read(self, body: bytes) -> dict[str, Any]:
        if body.lstrip().startswith(b"{"):
            return super().read(body)
        return dict(parse_qsl(body.decode(errors="replace"), keep_blank_values=True))


class AlwaysJSON(DefaultContentNegotiation):
    """Replies are JSON whatever the Accept header says."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type
