"""What running a hidden test gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal

from cardlab.notice import Notice
from cardlab.runtime.explain import Place
from cardlab.runtime.mending.mend import Mend
from cardlab.runtime.program import Program
from cardlab.runtime.recording.record import Function
from cardlab.runtime.recording.trace import Trace
from cardlab.runtime.trouble import Trouble
from cardlab.sandbox.channel import Reply
from cardlab.sandbox.sandbox import Action, Contents


@dataclass(frozen=True)
class Script:
    """What a test has sent to the student's code, since Python was last started afresh."""

    seed: int
    exchanges: tuple[tuple[Sequence[Action], Reply], ...] = ()
    shown: tuple[Action, ...] = ()  # The actions of the example that feedback would show.


@dataclass(frozen=True)
class FailingCase:
    """All that is needed to play a failed test's lines again."""

    script: Script
    checked: Function
    trouble: Trouble | None
    program: Program
    contents: Contents
    skipped: Sequence[tuple[str, int]]  # The top-level statements that never finish.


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
    difference: str = ""  # between `expected` and `actual`, in words
    trace: Trace | None = None
    case: FailingCase | None = field(default=None, compare=False, repr=False)
    trouble: Trouble | None = field(default=None, compare=False)  # why the code gave no result


Outcomes = Mapping[str, Mapping[str, Outcome]]  # By level, and then by test.


@dataclass(frozen=True)
class ChargedMend:
    mend: Mend
    cost: Decimal
    tests: tuple[str, ...] = ()  # of the level that pays, those that would fail without the mend


@dataclass(frozen=True)
class Results:
    outcomes: Outcomes  # A level that was not handed in is absent.
    notices: tuple[Notice, ...]
    python: str
    isolation: tuple[str, ...]
    mends: Mapping[str, Sequence[ChargedMend]] = field(default_factory=dict)  # by level
