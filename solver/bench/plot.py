"""Deals settled against time, as SVG."""

import math
from bisect import bisect_right
from collections.abc import Iterator
from html import escape

from solver.bench.rows import Outcome
from solver.results import Verdict

_LEFT, _RIGHT, _TOP, _BOTTOM = 60, 520, 40, 330
_WIDTH, _HEIGHT = 820, 380
_EARLIEST = -3  # The power of ten at which the time axis starts.
_STEPS = 30  # For each power of ten.
# Okabe and Ito's colours, which the colour-blind can tell apart.
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#000000")


def plot(outcomes: list[Outcome]) -> str:
    latest = max(math.ceil(math.log10(max(each.row.seconds for each in outcomes))), _EARLIEST + 1)
    variants = list(dict.fromkeys(outcome.row.variant for outcome in outcomes))
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" '
        'font-family="sans-serif" font-size="13">',
        "<title>Deals settled against time</title>",
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" fill="#fff"/>',
        _text(_LEFT, _TOP - 16, "Deals won or proved lost, by the time allowed for each", "start"),
        *_grid(latest),
    ]
    for index, outcome in enumerate(outcomes):
        colour = _COLOURS[variants.index(outcome.row.variant) % len(_COLOURS)]
        dashes = "none" if outcome.name == outcome.row.variant.name else "5 4"
        width = 2 + 2 * (variants.index(outcome.row.variant) // len(_COLOURS))
        pen = f'fill="none" stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dashes}"'
        y = _TOP + 8 + min(22, (_HEIGHT - _TOP - 8) // len(outcomes)) * index
        parts += [
            f'<polyline {pen} points="{" ".join(_curve(outcome, latest))}"/>',
            f'<path {pen} d="M{_RIGHT + 14} {y}h23"/>',
            _text(_RIGHT + 44, y + 4, outcome.name, "start"),
        ]
    return "\n".join([*parts, "</svg>\n"])


def _grid(latest: int) -> Iterator[str]:
    for percent in range(0, 101, 20):
        y = _y(percent / 100)
        yield f'<path stroke="#ddd" d="M{_LEFT} {y}H{_RIGHT}"/>'
        yield _text(_LEFT - 8, y + 4, f"{percent}%", "end")
    for power in range(_EARLIEST, latest + 1):
        x = _x(power, latest)
        yield f'<path stroke="#ddd" d="M{x} {_TOP}V{_BOTTOM}"/>'
        label = f"{10 ** (power + 3)} ms" if power < 0 else f"{10**power} s"
        yield _text(x, _BOTTOM + 20, label, "middle")


def _curve(outcome: Outcome, latest: int) -> Iterator[str]:
    times = sorted(each.seconds for each in outcome.results if each.verdict is not Verdict.UNKNOWN)
    end = math.log10(outcome.row.seconds)
    for step in range(_EARLIEST * _STEPS, math.ceil(end * _STEPS) + 1):
        power = min(step / _STEPS, end)
        yield f"{_x(power, latest)},{_y(bisect_right(times, 10**power) / len(outcome.results))}"


def _x(power: float, latest: int) -> int:
    return round(_LEFT + (_RIGHT - _LEFT) * (power - _EARLIEST) / (latest - _EARLIEST))


def _y(share: float) -> int:
    return round(_BOTTOM - (_BOTTOM - _TOP) * share)


def _text(x: int, y: int, words: str, anchor: str) -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(words)}</text>'
