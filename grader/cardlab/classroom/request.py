"""What an instructor asks of one run over a class."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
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
    similar: bool = False
    past: Sequence[Path] = ()  # other classes to compare with
    quiz: bool = False  # whether to make the sheets that are lacking
    quiz_seed: int | None = None  # None for the sitting of the last run
    # Whatever is left out of these four stays as it was in the last run.
    markers: Sequence[str] = ()
    overlap: int | None = None
    hide_names: bool | None = None
    marker_sections: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @property
    def levels(self) -> tuple[Level, ...]:
        return self.kit.choose(self.settings.levels)

    @property
    def paths_not_set(self) -> tuple[str, ...]:
        """How the paths begin of the files that belong only to levels that are not set."""
        assignments = {level.assignment for level in self.levels}
        folders = [f"{name}/" for name in self.kit.assignments if name not in assignments]
        return (*folders, *sorted(_paths_of(self.kit.levels) - _paths_of(self.levels)))

    @property
    def rules(self) -> Course:
        """The course, with the options that override its settings."""
        levels = tuple(level.name for level in self.levels)
        return replace(self.course, due=self.due or self.course.due, levels=levels)

    @property
    def final_points(self) -> float:
        """What the final mark is out of."""
        return self.course.total_points(level.name for level in self.levels)


def _paths_of(levels: Sequence[Level]) -> set[str]:
    return {f"{level.assignment}/{file}" for level in levels for file in level.files}
