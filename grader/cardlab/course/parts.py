"""The parts of a mark, such as a level or an item marked by hand, and their sum."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from cardlab.course.lateness import Lateness
from cardlab.score.model import FinalLine, FinalMark
from cardlab.score.totals import exact_sum
from cardlab.text import in_a_list, number


@dataclass(frozen=True)
class Part:
    name: str
    label: str  # of its line in the sum
    points: Decimal | None  # before lateness; None while the part waits to be marked
    out_of: Decimal
    lateness: Lateness = Lateness()

    @property
    def earned(self) -> Decimal:
        """The points that are left after lateness."""
        return (self.points or 0) * (100 - self.lateness.percent_lost) / 100


def sum_of(parts: Sequence[Part]) -> FinalMark:
    """A line for each part, and then the lines on lateness. A part that waits earns nothing yet."""
    lines: list[FinalLine] = [
        {"label": p.label, "points": exact_sum([p.points or 0]), "out_of": exact_sum([p.out_of])}
        for p in parts
    ]
    lines += _lines_on_lateness(parts)
    most_late = max(part.lateness for part in parts)
    return {
        "score": exact_sum(line["points"] for line in lines),
        "max_score": exact_sum(part.out_of for part in parts),
        "submitted": None,
        "days_late": most_late.days,
        "lateness": most_late.words,
        "lines": lines,
        "parts": {
            part.name: {"points": exact_sum([part.earned]), "out_of": exact_sum([part.out_of])}
            for part in parts
            if part.points is not None
        },
        "waiting": [part.name for part in parts if part.points is None],
    }


def _lines_on_lateness(parts: Sequence[Part]) -> Iterator[FinalLine]:
    """Parts that are equally late share a line."""
    equally_late: dict[Lateness, list[Part]] = defaultdict(list)
    for part in parts:
        if part.lateness.percent_lost and part.points is not None:
            equally_late[part.lateness].append(part)
    for lateness, late in sorted(equally_late.items()):
        points = sum((part.points or 0 for part in late), Decimal())
        share = f"{number(lateness.percent_lost)}% of {number(points)}"
        yield {
            "label": f"{in_a_list([part.name for part in late])}, {lateness.words}: {share}",
            "points": exact_sum([-points * lateness.percent_lost / 100]),
            "out_of": None,
        }
