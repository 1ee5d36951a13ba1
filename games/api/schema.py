"""The parts of the OpenAPI schema that cannot be read off a route's shapes."""

from drf_spectacular import openapi


class AutoSchema(openapi.AutoSchema):
    pass
