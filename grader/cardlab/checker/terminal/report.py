"""What check.py prints."""

from __future__ import annotations

import shutil
from collections.abc import Iterable, Iterator, Sequence

from cardlab.checker.course import CourseFolder, Step
from cardlab.checker.results import (
    DONE,
    NOT_STARTED,
    UNCHECKED,
    FailedCheck,
    StepResult,
    forecast,
    line_of_step,
    next_result,
    task_of,
)
from cardlab.checker.submit import ZIP_NAME, Package
from cardlab.checker.terminal.commands_to_type import check_command
from cardlab.checker.terminal.printing import BOLD, GREEN, YELLOW, say
from cardlab.runtime.recording.trace import lines_of

_BAR = 12
_MOST_LISTED = 30
_LONG_FAILURE = 24  # Above this many lines, a failure needs the whole screen.


class Report:
    def __init__(
        self, course: CourseFolder, results: Sequence[StepResult], warnings: Iterable[str]
    ) -> None:
        self._course, self._results = course, results
        self._warnings = [*(text for result in results for text in result.warnings), *warnings]
        self._next = next_result(course, results)

    def overview(self) -> None:
        self._progress()
        self._remarks()
        if not self._next:
            if self._warnings:
                say("", "The checks pass, but see to the warnings above. Then hand in:")
            else:
                say("", "Every check passes. Well done!", style=GREEN)
                say(*_lesson(self._results[-1].step))
                say("The marking tests more than this, so read the handout once more. To hand in:")
            say(f"    {check_command('submit')}")
            return
        step, earlier = self._next.step, self._results[: self._results.index(self._next)]
        details = self._details(self._next)
        if earlier and earlier[-1].state == DONE and len(details) <= _LONG_FAILURE:
            say("", f"Finished: {_title(earlier[-1].step)}", style=GREEN)
            say(*_lesson(earlier[-1].step))
        say("", f"Next step: {self._heading(step)}", "", style=BOLD)
        say(*details, indent="  ")
        say("", f"The rules:  {self._handout(step)}")
        say(f"A hint:     {check_command(step.level, 'hint')}")

    def steps(self) -> None:
        """A line for each step, and the details of the first that is unfinished."""
        for result in self._results:
            style = GREEN if result.state == DONE else ""
            say(f"{result.step.title}: {result.state}", style=style)
            if result.state == DONE:
                say(*result.notes, indent="  ")
        self._remarks()
        if self._next:
            say("", self._heading(self._next.step), style=BOLD)
            say(*self._details(self._next), indent="  ")

    def hints(self, count: int, words: Sequence[str]) -> None:
        if not self._next:
            say("No hint is needed: every check passes.")
            return
        step = self._next.step
        say(f"Your next step is {self._heading(step)}", "", style=BOLD)
        if self._next.failed:
            say(*self._details(self._next), "", indent="  ")
        for number, hint in enumerate(step.hints[:count], start=1):
            say(f"Hint {number} of {len(step.hints)}: {hint}", "")
        if count < len(step.hints):
            stronger = check_command(*words, "hint", str(count + 1))
            say("Try that first. For a stronger hint:", f"    {stronger}")
        else:
            none = "There are no more hints." if step.hints else "This step has no hints."
            say(f"{none} Read what {self._handout(step)} says about it.")
            say("If you are still stuck, ask your instructor, and show them what check.py says.")

    def submission(self, package: Package) -> None:
        say(f"Built {ZIP_NAME} for {package.author.name}, ID {package.author.id}. It holds:")
        _list(package.packed)
        if package.left_out:
            say("Left out, as your program does not import them, or they are not small text files:")
            _list(package.left_out)
        say("The checks, run on the files in that zip:")
        self._progress()
        self._remarks()
        say("", *forecast(self._course, self._results), style=BOLD)
        if self._next:
            say("", "Unfinished work still earns the marks for what it does. To see what is left:")
            say(f"    {check_command()}")

    def _progress(self) -> None:
        names = dict.fromkeys(result.step.level for result in self._results)
        titles = {name: f"Level {name}: {self._course.level(name).title}" for name in names}
        width = max(map(len, titles.values()))
        for name, title in titles.items():
            states = [result.state for result in self._results if result.step.level == name]
            done = states.count(DONE)
            words, style = f"{done} of {len(states)} steps done", ""
            if done == len(states):
                words, style = "all checks pass", GREEN
            elif set(states) == {NOT_STARTED}:
                words = NOT_STARTED
            bar = "#" * (_BAR * done // len(states))
            say(f"{title:<{width}}  [{bar:.<{_BAR}}]  {words}", style=style)

    def _remarks(self) -> None:
        for warning in self._warnings:
            say("", f"Careful: {warning}", style=YELLOW)
        done = [result for result in self._results if result.state == DONE]
        for reminder in dict.fromkeys(text for result in done for text in result.reminders):
            say("", f"Remember: {reminder}")

    def _heading(self, step: Step) -> str:
        heading = f"{_title(step)} in {self._folder(step)}/{step.file}"
        line = line_of_step(self._course, step)
        return f"{heading}, line {line}" if line else heading

    def _handout(self, step: Step) -> str:
        return f"{self._folder(step)}/{self._course.level(step.level).handout}"

    def _folder(self, step: Step) -> str:
        return self._course.level(step.level).assignment

    def _details(self, result: StepResult) -> list[str]:
        if result.failed:
            return list(_failure(result.failed, result.notes, self._folder(result.step)))
        if result.state == UNCHECKED:
            return ["Its public tests did not run. If you changed them, put the originals back."]
        if task := task_of(self._course, result.step):
            return [
                f"Not started. {task}",
                "Write your code in place of `raise NotImplementedError`.",
            ]
        return ["Not started. The handout and the TODO in that file say what to write."]


def _title(step: Step) -> str:
    return f"{step.title} (TODO {step.todo})" if step.todo else step.title


def _lesson(step: Step) -> list[str]:
    return [f"Its lesson: {step.lesson}"] if step.lesson else []


def _list(paths: Sequence[str]) -> None:
    more = [f"and {len(paths) - _MOST_LISTED} more"] if len(paths) > _MOST_LISTED else []
    say(*paths[:_MOST_LISTED], *more, "", indent="    ")


def _failure(failed: FailedCheck, notes: Sequence[str], folder: str) -> Iterator[str]:
    yield from failed.explanation.message.splitlines()
    if failed.expected or failed.actual:
        yield from (f"Expected: {failed.expected}", f"Got:      {failed.actual}")
    if failed.difference:
        yield failed.difference
    if place := failed.explanation.place:
        verb = "It stopped at" if failed.explanation.is_symptom else "Look at"
        yield from (f"{verb} {folder}/{place.file}, line {place.line}:", f"    {place.text}")
    if failed.claim:
        yield f"The check: {failed.claim}"
    yield from notes
    if failed.trace:
        yield from ("", failed.trace.title)
        width = max(shutil.get_terminal_size().columns, 80) - 5
        yield from (f"  {line}" for line in lines_of(failed.trace.rows, width))
    if failed.example:
        yield from ("", f"To see it yourself, paste this into Python, in the folder {folder}:")
        yield from (f"    {line}" for line in failed.example.splitlines())
