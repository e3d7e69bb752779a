"""What lateness costs. No other code knows in what unit lateness is charged."""

import math
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal

from cardlab.text import counted, number


@dataclass(frozen=True, order=True)
class Lateness:
    """How late some work is. Work that is on time, or within the grace, has the defaults."""

    days: int = 0  # Programs read this from grades.csv and score.json, whatever the unit charged.
    percent_lost: Decimal = Decimal(0)
    words: str = ""  # such as "2 days late"


@dataclass(frozen=True)
class LatePolicy:
    """The course file's [late] section."""

    percent_per_day: Decimal = Decimal(0)
    grace_minutes: int = 0
    max_days: int | None = None

    @property
    def deducts(self) -> bool:
        return bool(self.percent_per_day) or self.max_days is not None

    def lateness(self, overdue: timedelta) -> Lateness:
        """The lateness of work that came this long after the end of the grace."""
        days = math.ceil(overdue / timedelta(days=1))
        return Lateness(days, self.percent_lost(days), f"{counted(days, 'day')} late")

    def percent_lost(self, days: int) -> Decimal:
        if self.max_days is not None and days > self.max_days:
            return Decimal(100)
        return min(self.percent_per_day * days, Decimal(100))

    def in_words(self) -> str:
        """The policy as the handouts state it."""
        sentences = []
        if self.grace_minutes:
            grace = counted(self.grace_minutes, "minute")
            sentences.append(f"Lateness is counted from {grace} after the deadline.")
        if self.percent_per_day:
            lost = f"{number(self.percent_per_day)}%"
            sentences.append(
                f"Late work loses {lost} of the mark that it earns, for each day begun."
            )
        if self.max_days:
            most = counted(self.max_days, "day")
            sentences.append(f"Work that is more than {most} late earns nothing.")
        elif self.max_days == 0:
            sentences.append("Late work earns nothing.")
        return " ".join(sentences)
