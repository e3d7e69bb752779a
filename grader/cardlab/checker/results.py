"""The result of each step, the step to work on next, and the letter grade to expect."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from cardlab.checker.course import CourseFolder, LevelManifest, Step
from cardlab.runtime import outline
from cardlab.runtime.compiling import parse
from cardlab.runtime.explain import Explanation, Place, heading_and_rest
from cardlab.runtime.recording.record import Record
from cardlab.runtime.recording.trace import Trace
from cardlab.runtime.trouble import Trouble

DONE = "done"
NOT_STARTED = "not started"
WAITING = "waiting for another step"
WRONG = "not right yet"
UNCHECKED = "not checked, because of an earlier problem"


@dataclass(frozen=True)
class FailedCheck:
    explanation: Explanation
    claim: str = ""  # what the check says should be true
    example: str = ""  # lines to paste into Python, to see the failure
    expected: str = ""
    actual: str = ""
    difference: str = ""  # between those two, in words
    trace: Trace | None = None  # the few lines of the record that are shown
    record: Record | None = field(default=None, compare=False, repr=False)  # of the failing call

    @property
    def heading(self) -> str:
        """The first sentence of the message, which says what went wrong."""
        return heading_and_rest(self.explanation.message)[0]

    @property
    def detail(self) -> str:
        """The rest of the message."""
        return heading_and_rest(self.explanation.message)[1]


@dataclass
class StepResult:
    step: Step
    state: str = UNCHECKED
    failed: FailedCheck | None = None
    notes: list[str] = field(default_factory=list)  # shown with this step's details
    warnings: list[str] = field(default_factory=list)  # always shown; each may cost marks
    reminders: list[str] = field(default_factory=list)  # shown once the step is done
    trouble: Trouble | None = None  # what the failing check raised
    comes_first: bool = False  # whether this step has a slip that breaks other steps too


def next_result(course: CourseFolder, results: Sequence[StepResult]) -> StepResult | None:
    """The first unfinished step, in the assignment that the student is working on."""

    def assignment(result: StepResult) -> str:
        return course.level(result.step.level).assignment

    unfinished = [result for result in results if result.state != DONE]
    if urgent := [result for result in unfinished if result.comes_first]:
        return urgent[0]
    begun = {result.step.level for result in results if result.state in (DONE, WRONG, WAITING)}
    active = [assignment(result) for result in unfinished if result.step.level in begun]
    choices = [result for result in unfinished if assignment(result) in active[:1]] or unfinished
    return next((r for r in choices if r.state != UNCHECKED), choices[0] if choices else None)


def line_of_step(course: CourseFolder, step: Step) -> int | None:
    """The line of the step's function in the student's file, or else of its TODO, if any."""
    source = course.text(f"{course.level(step.level).assignment}/{step.file}")
    lines = source.split("\n")
    todos = (n for n, line in enumerate(lines, 1) if re.search(rf"TODO {step.todo}\b", line))
    function = outline.definition_named(source, step.name)
    return function.first if function else next(todos, None)


def place_of_step(course: CourseFolder, step: Step) -> Place:
    """Where to open the step's file."""
    lines = course.text(f"{course.level(step.level).assignment}/{step.file}").split("\n")
    line = line_of_step(course, step) or 1
    return Place(step.file, line, lines[line - 1].strip())


def task_of(course: CourseFolder, step: Step) -> str:
    """What a step that is not started asks for, in the first paragraph of its docstring."""
    stub = course.stubs()[f"{course.level(step.level).assignment}/{step.file}"]
    function = outline.definition_named(stub, step.name)
    body = "\n".join(stub.split("\n")[function.first :]) if function else ""
    found = re.match(r'\s*"""(.*?)(?:"""|\n\n)', body, re.DOTALL)
    return " ".join(found[1].split()) if found else ""


def forecast(course: CourseFolder, results: Sequence[StepResult]) -> list[str]:
    """Sentences that say which levels may not pass, and which letter the checks point to."""
    sentences, passing = [], set()
    for level in course.levels:
        own = [result for result in results if result.step.level == level.name]
        doubt = _why_it_may_fail(level, [result.step for result in own if result.state != DONE])
        if not doubt:
            passing.add(level.name)
        elif any(result.state != NOT_STARTED for result in own):
            sentences.append(doubt)
    if unreadable := _unreadable_files(course):
        sentences.append(f"Python cannot read {unreadable[0]}. Fix that before you hand in.")
    elif ladder := [level.name for level in course.levels if level.letter]:
        climbed = list(takewhile(lambda name: name in passing, ladder))
        letter = f"the letter {climbed[-1]}" if climbed else "no letter yet"
        sentences.append(f"The public checks point to {letter}.")
        if lost := [name for name in ladder[len(climbed) :] if name in passing]:
            sentences.append(
                f"Level {lost[-1]} gives its letter only once level {ladder[len(climbed)]} passes."
            )
    return sentences


def _unreadable_files(course: CourseFolder) -> list[str]:
    """The files with a syntax error, which steps that ran on a mended copy would not show."""
    unreadable = []
    for path in course.stubs():
        try:
            parse(path, course.text(path))
        except SyntaxError:
            unreadable.append(path.partition("/")[2])
    return unreadable


def _why_it_may_fail(level: LevelManifest, unfinished: Sequence[Step]) -> str:
    if required := [step.title for step in unfinished if step.required]:
        return f"Level {level.name} cannot pass while the step {required[0]} is not right."
    points = {step.name: step.points for step in unfinished}  # A function's parts share its points.
    at_stake = min(sum(points.values()), 100)
    if 100 - at_stake < level.pass_mark:
        return f"Level {level.name} may not pass: up to {at_stake:g} points depend on what is left."
    return ""
