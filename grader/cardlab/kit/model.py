"""What the grader knows about a kit."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from cardlab.errors import UnusableInput
from cardlab.runtime.diagnosis import Cause

LEVEL_POINTS = 100
BESIDE_STUDENT_CODE = (
    "Ordinary tests run beside students' code, so a determined student could read or forge them."
)


@dataclass(frozen=True)
class Criterion:
    """The rubric's entry for one hidden test."""

    id: str
    points: Decimal
    hint: str
    file: str  # the student's file that the test judges
    required: bool
    judges: tuple[str, ...] = ()  # the functions, or other steps of check.py, that it marks


@dataclass(frozen=True)
class Suite:
    """A hidden suite of ordinary pytest or unittest files, which runs beside the student's code."""

    files: Mapping[str, str]  # The Python files of hidden/, by name.
    data: Mapping[str, bytes]  # Its other files, by path.

    @property
    def test_files(self) -> list[str]:
        return [file for file in self.files if is_test_file(file)]


def is_test_file(name: str) -> bool:
    return name.startswith("test_") or name.endswith("_test.py")


@dataclass(frozen=True)
class Level:
    name: str
    title: str
    folder: Path
    assignment: str
    files: tuple[str, ...]  # written first at this level; with none of them it is missing
    provided: tuple[str, ...]
    uses: Mapping[str, tuple[str, ...]]  # file -> the student's other files that it relies on
    order: int
    letter: bool  # a rung of the letter ladder, which is climbed in `order`
    pass_mark: Decimal
    criteria: tuple[Criterion, ...]
    slip_cost: Decimal = Decimal(10)  # of each slip that is mended before marking
    suite: Suite | None = None  # None if the hidden tests are sealed.
    seconds: float = 1  # The processor time for one test of an ordinary suite.

    def is_in(self, files: Container[str]) -> bool:
        return any(file in files for file in self.files)


@dataclass(frozen=True)
class Assignment:
    """A folder of solutions/: files that are loaded together."""

    name: str
    solution: Mapping[str, str]  # the files that students write, in their reference version
    starter: Mapping[str, str]  # the same files, as students receive them
    provided: Mapping[str, str]  # always used in place of a student's copy
    extras: Mapping[str, str]  # the solution's other modules, used when a student has no such file
    data: Mapping[str, bytes]  # the levels' data files, by path: "data/prices.csv"
    probes: str  # levels/common/probes.py and probes_<name>.py, which run beside student code
    causes: tuple[Cause, ...] = ()  # of failures, from levels/common/causes.toml
    keeps_types: bool = False  # In a version 1 kit, tuples travel as lists, and keys as text.


@dataclass(frozen=True)
class Kit:
    root: Path
    levels: tuple[Level, ...]
    assignments: Mapping[str, Assignment]
    digest: str  # of everything that can change a score or its feedback

    def notebook_of(self, level: Level) -> Path:
        """Where the level's notebook is, if it has one."""
        return self.root / "notebooks" / f"level_{level.folder.name}.ipynb"

    def path_of(self, path: Path) -> str:
        """A file of the kit, as a message names it."""
        return path.relative_to(self.root).as_posix()

    def choose(self, names: Iterable[str]) -> tuple[Level, ...]:
        """The named levels in the kit's order; all of them when none is named."""
        wanted = {name.casefold(): name for name in names}
        known = {level.name.casefold() for level in self.levels}
        if unknown := wanted.keys() - known:
            name, choices = wanted[min(unknown)], ", ".join(level.name for level in self.levels)
            raise UnusableInput(f"There is no level {name!r}; choose from {choices}.")
        return tuple(
            level for level in self.levels if not wanted or level.name.casefold() in wanted
        )

    def with_earlier(self, levels: Sequence[Level]) -> tuple[Level, ...]:
        """These levels, and those of the same assignments that they build on."""
        return tuple(
            other
            for other in self.levels
            if any(
                other.assignment == mine.assignment and other.order <= mine.order for mine in levels
            )
        )
