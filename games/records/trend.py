"""A player's games over time, by day, week or month as the length of their history suits."""

from bisect import bisect_right
from datetime import date

from games.accounts.models import Player
from games.common.charts import Bar, BarChart
from games.daily.days import DAY
from games.records import history
from solver.rules import Variant

_BARS = 12


def trend_chart(player: Player, variant: Variant, today: date) -> BarChart | None:
    back = range(_BARS - 1, -1, -1)
    months = [divmod(today.year * 12 + today.month - 1 - n, 12) for n in back]
    periods = {
        "day": [today - n * DAY for n in back],
        "week": [today - (7 * n + today.weekday()) * DAY for n in back],
        "month": [date(year, month + 1, 1) for year, month in months],
    }
    by_day = history.games_by_day(player, variant, since=periods["month"][0])
    if not by_day:
        return None
    unit, starts = next((u, starts) for u, starts in periods.items() if starts[0] <= min(by_day))
    ended, won = [0] * _BARS, [0] * _BARS
    for day, (games, wins) in by_day.items():
        index = bisect_right(starts, day) - 1
        ended[index] += games
        won[index] += wins
    bars = []
    for index, start in enumerate(starts):
        name = f"{start:%b}" if unit == "month" else f"{start.day} {start:%b}"
        bars.append(
            Bar(
                label=f"{name} {start.year}",
                tick=name if unit == "month" or index % 2 else "",
                strong=won[index],
                faint=ended[index] - won[index],
                mark=f"{100 * won[index] / ended[index]:.0f}" if ended[index] else "",
            )
        )
    return BarChart(f"Games by {unit}, with % won below", unit.title(), ("Won", "Not won"), bars)
