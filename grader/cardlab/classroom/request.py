"""What an instructor asks of one run over a class."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from pathlib import Path

from cardlab.course.model import Course
from cardlab.kit.model import Kit, Level
from cardlab.settings import Settings


@dataclass(frozen=True)
class Request:
    download: Path | None  # None to write up what has been graded, and grade nobody
    out: Path
    kit: Kit
    settings: Settings = field(default_factory=Settings)
    feedback: str = "full"
    jobs: int = 1
    platform: str | None = None
    due: datetime | None = None  # in place of the course's
    adjustments: Path | None = None
    gradebook: Path | None = None
    gradebook_column: str | None = None
    gradebook_points: Decimal | None = None
    gradebook_key: str | None = None
    course: Course = Course()
    extensions: Path | None = None
    times: Path | None = None
    forget: Collection[str] = ()  # the kept sheets that no longer apply
    remember: Mapping[str, object] | None = None  # the settings for later runs

    @property
    def levels(self) -> tuple[Level, ...]:
        return self.kit.choose(self.settings.levels)

    @property
    def needs_earlier_attempts(self) -> bool:
        return self.course.attempt == "best" or bool(self.course.deadlines)
