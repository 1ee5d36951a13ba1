"""An API client that holds every reply to the published schema."""

import json
import re
from functools import cache

from django.test import Client
from jsonschema import Draft202012Validator

from games.api.tokens import make_token
from games.api.views import openapi_schema

ROOT = "/api/v1/"


def _closed(node):
    """A copy of a schema in which objects may have no undeclared property."""
    if isinstance(node, list):
        return [_closed(item) for item in node]
    if not isinstance(node, dict):
        return node
    copy = {name: _closed(value) for name, value in node.items()}
    return {"additionalProperties": False, **copy} if "properties" in node else copy


@cache
def schema():
    return _closed(json.loads(json.dumps(openapi_schema())))


def find_operation(method, path):
    for template, operations in schema()["paths"].items():
        if re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", template), path):
            return operations.get(method.lower())
    return None


def check_against_schema(operation, reply):
    shape = {"$ref": "#/components/schemas/Error"}
    if operation:
        documented = operation["responses"].get(str(reply.status_code))
        assert documented, f"{reply.status_code} is not documented: {reply.content}"
        shape = documented["content"]["application/json"]["schema"]
    assert reply["Content-Type"] == "application/json"
    Draft202012Validator(
        {**shape, "components": schema()["components"]},
        format_checker=Draft202012Validator.FORMAT_CHECKER,
    ).validate(reply.json())


class Api:
    """A member uses a token; with no member it is a guest's session, CSRF header and all."""

    def __init__(self, member=None):
        self.client = Client(enforce_csrf_checks=True)
        self.headers = {"Authorization": f"Bearer {make_token(member.user)}"} if member else {}

    def send(self, method, route, body=None, content_type="application/json", headers=()):
        headers = {**self.headers, **dict(headers)}
        if cookie := self.client.cookies.get("csrftoken"):
            headers.setdefault("X-CSRFToken", cookie.value)
        data = json.dumps(body) if isinstance(body, dict) else body or ""
        address = route if route.startswith(("/", "http:")) else ROOT + route
        reply = self.client.generic(method, address, data, content_type, headers=headers)
        operation = find_operation(method, reply.request["PATH_INFO"])
        check_against_schema(operation, reply)
        return reply

    def get(self, route):
        return self._expect(200, self.send("GET", route))

    def post(self, route, status=200, **body):
        return self._expect(status, self.send("POST", route, body))

    def refusal(self, method, route, body=None, **options):
        reply = self.send(method, route, body, **options)
        return reply.status_code, reply.json().get("code")

    def start(self, variant="adelaide", deal="1", **fields):
        return self.post("games/", 201, variant=variant, deal=deal, **fields)

    def act(self, game, *actions):
        route = f"{'races' if 'rival' in game else 'games'}/{game['id']}/actions/"
        for action in actions:
            game = self.post(route, action=action, version=game["version"])
        return game

    @staticmethod
    def _expect(status, reply):
        assert reply.status_code == status, reply.content
        return reply.json()
