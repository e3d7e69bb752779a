"""What is marked by hand, as the course file declares it."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Item:
    name: str
    points: float
    deductions: Mapping[str, float]  # the points that each takes off, by its wording
