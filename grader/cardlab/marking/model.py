"""What running a hidden test gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal

from cardlab.notice import Notice
from cardlab.runtime.explain import Place
from cardlab.runtime.mending.mend import Mend


@dataclass(frozen=True)
class Outcome:
    status: Literal["passed", "failed", "not_started"]
    title: str = ""
    message: str = ""
    code: str = ""
    expected: str = ""
    actual: str = ""
    place: Place | None = None
    note: str = ""
    exhibit: str = ""
    cause: str = ""  # the title of the cause, if it is a known one
    crashed: bool = False  # the code gave no result for the test to judge
    rescued: bool = False  # it passed only when our code stood in for some of the student's


@dataclass(frozen=True)
class ChargedMend:
    mend: Mend
    cost: Decimal


@dataclass(frozen=True)
class Results:
    outcomes: Mapping[str, Mapping[str, Outcome]]  # level -> test -> outcome; no missing level
    notices: tuple[Notice, ...]
    python: str
    isolation: tuple[str, ...]
    mends: Mapping[str, Sequence[ChargedMend]] = field(default_factory=dict)  # by level
