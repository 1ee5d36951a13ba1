"""Lists what the code promises to other programs, a fact to a line. keep.py records the list."""

import inspect
import io
import re
from contextlib import redirect_stdout
from dataclasses import fields, is_dataclass
from enum import Enum
from importlib import import_module
from pathlib import Path

from django.contrib.admindocs.views import extract_views_from_urlpatterns, simplify_regex
from django.core.management import get_commands, load_command_class
from django.urls import get_resolver

import patience_site
import solver.cli
import solver.rules
from games.api.views import openapi_schema

PAGES = re.compile(
    r"/(accounts/.*|(play|rules|deals|daily|players|learn)/(<>/){0,2}|race/|circles/|privacy/"
    r"|robots.txt|sitemap.xml)?"
)
NAMES = {
    "solver.rules": solver.rules.__all__,
    "solver.search": ["solve", "warm_up", "is_compiled"],
    "solver.nopeek": ["play_without_peeking"],
    "solver.appraisal": ["appraise", "find_fair_deal"],
    "solver.starter": ["read"],
    "solver.results": ["Verdict", "Difficulty", "Result", "Appraisal"],
}
DEMAND = " demands "  # Such a fact binds callers: it may go, but no new one may come.


def facts():
    return sorted({*_pages(), *_api(), *_flags(), *_variables(), *_python()})


def _pages():
    for _, regex, _, _ in extract_views_from_urlpatterns(get_resolver().url_patterns):
        route = re.sub(r"<.*?>", "<>", simplify_regex(regex))
        if PAGES.fullmatch(route):
            yield f"page {route}"


def _api():
    schema = openapi_schema()

    def walk(node, path, seen=()):
        """Each field beneath a node: its path, its schema and whether it is required."""
        if name := node.get("$ref", "").rpartition("/")[2]:
            if name not in seen:
                yield from walk(schema["components"]["schemas"][name], path, (*seen, name))
            return
        for part in (*node.get("allOf", ()), *node.get("oneOf", ()), *node.get("anyOf", ())):
            yield from walk(part, path, seen)
        for key in ("items", "additionalProperties"):
            if isinstance(node.get(key), dict):
                yield from walk(node[key], f"{path}[]", seen)
        for name, field in node.get("properties", {}).items():
            yield f"{path}.{name}", field, name in node.get("required", ())
            yield from walk(field, f"{path}.{name}", seen)

    def body(holder):
        return walk(holder.get("content", {}).get("application/json", {}).get("schema", {}), "")

    for address, operations in schema["paths"].items():
        for method, operation in operations.items():
            route = f"{method.upper()} {address}"
            yield route
            for parameter in operation.get("parameters", ()):
                yield f"{route} takes {parameter['name']}"
                if parameter.get("required"):
                    yield f"{route}{DEMAND}{parameter['name']}"
            for path, _, is_required in body(operation.get("requestBody", {})):
                yield f"{route} takes {path}"
                if is_required:
                    yield f"{route}{DEMAND}{path}"
            for status, reply in operation["responses"].items():
                if status.startswith("2"):
                    for path, field, _ in body(reply):
                        kinds = field.get("type", [])
                        for kind in [kinds] if isinstance(kinds, str) else kinds or ["value"]:
                            yield f"{route} {status} gives {path} {kind}"


def _flags():
    helps = {}
    for name in solver.cli.COMMANDS:
        with redirect_stdout(io.StringIO()) as printed:
            solver.cli.main([name, "--help"])
        helps[name] = printed.getvalue()
    for name, app in get_commands().items():
        if app.startswith(("patience_site", "games")):
            command = load_command_class(app, name)
            helps[name] = command.create_parser("patience", name).format_help()
    for name, text in helps.items():
        yield f"patience {name}"
        yield from (f"patience {name} {flag}" for flag in re.findall(r"--[a-z][\w-]+", text))


def _variables():
    for package in (patience_site, solver):
        for source in Path(package.__file__).parent.rglob("*.py"):
            read = re.findall(r'"(PATIENCE_\w+|DATABASE_URL|REDIS_URL)"', source.read_text())
            yield from (f"variable {name}" for name in read)


def _python():
    for module, names in NAMES.items():
        for name in names:
            yield from _describe(f"{module}.{name}", getattr(import_module(module), name))


def _describe(name, value):
    yield name
    if inspect.isclass(value) and value.__module__.startswith("solver"):
        inherited = {member for base in value.__mro__[-2:] for member in dir(base)}
        members = {member for member in vars(value) if member not in inherited}
        members |= {field.name for field in fields(value)} if is_dataclass(value) else set()
        for member in members:
            if not member.startswith("_"):
                method = getattr(value, member, None)
                yield from _describe(f"{name}.{member}", method if callable(method) else None)
        if issubclass(value, Enum | Exception):
            return
    elif not inspect.isfunction(inspect.unwrap(value)):
        return
    for place, parameter in enumerate(inspect.signature(value).parameters.values()):
        by_name = parameter.kind == parameter.KEYWORD_ONLY
        yield f"{name} takes {parameter.name}" + ("" if by_name else f" at {place}")
        if parameter.default is parameter.empty and not str(parameter).startswith("*"):
            yield f"{name}{DEMAND}{parameter.name}"
