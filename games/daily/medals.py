"""Monthly medals. They follow from the days won, so none is stored."""

from collections import Counter
from dataclasses import dataclass
from datetime import date

from games.daily.days import DAY
from games.daily.models import OVERALL
from games.daily.streaks import Ledger

BRONZE_DAYS, SILVER_DAYS = 10, 20

_EMOJI = {"bronze": "🥉", "silver": "🥈", "gold": "🥇"}


@dataclass(frozen=True)
class Month:
    first: date
    days_won: int
    complete: bool  # It has run its course, and every day that had a board was won.

    @property
    def medal(self) -> str | None:
        if self.days_won >= SILVER_DAYS:
            return "gold" if self.complete else "silver"
        return "bronze" if self.days_won >= BRONZE_DAYS else None

    @property
    def emoji(self) -> str:
        return _EMOJI.get(self.medal or "", "")

    @property
    def next_medal(self) -> tuple[str, int] | None:
        """Its name, and how many more days it takes. Gold is no matter of a count."""
        if self.days_won >= SILVER_DAYS:
            return None
        name, days = ("silver", SILVER_DAYS) if self.medal else ("bronze", BRONZE_DAYS)
        return name, days - self.days_won


def months(ledger: Ledger) -> dict[date, Month]:
    """This month and each with a day won, by their first days, newest first."""
    won = Counter(day.replace(day=1) for day in ledger.wins[OVERALL])
    offered = Counter(day.replace(day=1) for day in ledger.board_days[OVERALL])
    today = ledger.schedule.today
    unfinished = (today + DAY if today in ledger.wins[OVERALL] else today).replace(day=1)
    return {
        first: Month(first, won[first], first < unfinished and won[first] == offered[first])
        for first in sorted({*won, today.replace(day=1)}, reverse=True)
    }


def medals(ledger: Ledger) -> list[Month]:
    return [month for month in months(ledger).values() if month.medal]
