"""Runs a kit's cases, and keeps the questions that cannot be answered without the code."""

from __future__ import annotations

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import NamedTuple

from .. import outline
from ..console import Console
from ..pictures import Pictures
from ..program import Program
from ..recording.record import Record
from ..recording.runs import Run, last_run
from ..recording.trace import trace_of
from .asking import (
    FIRST_TIME,
    OF_THE_LINES,
    PRINTED,
    Finding,
    findings,
    given,
    held_by_arguments,
    place_of,
)
from .changes import changes_at, supposition
from .excerpts import Excerpts
from .model import Case, Change, Question
from .running import record_case
from .values import CannotAsk, Values

_CHANGES_TRIED, _CHANGES_WANTED = 6, 2
_MOST_STEPS = 15
_MOST_ALIKE = 4  # How many inputs one question is offered with.
_MOST_GIVEN = 300  # Characters.
_ROWS_OF_A_RUN = 24
_OTHER_BASE = re.compile(r" 0[box]\w")
_VALUE_KINDS = ("value", "result")  # The other kinds are answered with a line's number, or a count.


class _Found(NamedTuple):
    """A finding, with the run that it was made in."""

    finding: Finding
    given: list[str]
    run: Run
    depth: int
    outcome: str  # of the outermost call
    values: Values
    record: Record
    case: Case
    change: Change | None

    @property
    def topic(self) -> object:
        """The same for one question, whatever the input."""
        return self.run.call.file, self.finding.line, self.finding.question.replace(FIRST_TIME, "")

    @property
    def identity(self) -> object:
        return self.topic, tuple(self.given), self.finding.answer


class Examiner:
    """The student's modules must be importable while it works."""

    def __init__(self, program: Program, console: Console, pictures: Pictures) -> None:
        self._program, self._console, self._pictures = program, console, pictures
        self._excerpts = Excerpts(program)
        self._in_handout = {
            each.name.rpartition(".")[2]
            for stub in program.starter.values()
            for each in outline.definitions(stub)
        }

    def questions(self, cases: Sequence[Case], random: Random) -> list[Question]:
        """The cases should call one function, so that their answers can be compared."""
        plain = [each for case in cases for each in self._findings(case, None)]
        answers: dict[object, Counter[str]] = defaultdict(Counter)
        lines_run: dict[tuple[str, int], list[Case]] = defaultdict(list)
        for each in plain:
            answers[each.topic][each.finding.answer] += 1
            for line in each.run.lines:
                lines_run[each.run.call.file, line.step.line].append(each.case)
        varied = [each for each in plain if _varies(each.finding, answers[each.topic])]
        found = self._fair(each for each in varied if not self._is_in_handout(each))
        before, tries = {each.identity for each in plain}, 0
        for place in random.sample(sorted(lines_run), len(lines_run)):
            if changes := list(changes_at(*place, self._program.sources[place[0]])):
                again = self._findings(random.choice(lines_run[place]), random.choice(changes))
                found += self._fair(each for each in again if each.identity not in before)
                tries += 1
            changed = {each.change for each in found if each.change and each.guessable < 3}
            if tries == _CHANGES_TRIED or len(changed) == _CHANGES_WANTED:
                break
        return found

    def confirmed(self, question: Question) -> tuple[Question, Record] | None:
        """The question with its run, and its call's record, if a second run agrees."""
        change, sources = question.change, self._program.sources
        for found in self._findings(question.case, change):
            if found.finding.answer == question.answer and any(
                (again.given, again.question) == (list(question.given), question.question)
                for again in self._fair([found])
            ):
                steps, run = found.record.steps, found.run
                ends = [n for n, step in enumerate(steps) if step is run.start or step is run.end]
                within = steps[ends[0] : ends[-1] + 1]
                # What a helper gave is noted beside the line that called it, which is enough.
                own = [
                    each for each in within if each.kind != "line" or each.call == run.start.call
                ]
                part = replace(found.record, steps=tuple(own))
                shown = change.applied(sources) if change else sources
                trace = trace_of(part, shown, self._pictures, _ROWS_OF_A_RUN)
                explained = question._replace(run=trace.rows if trace else ())
                return explained, replace(found.record, steps=within)
        return None

    def _findings(self, case: Case, change: Change | None) -> Iterator[_Found]:
        """Everything that could be asked about the case's call, and the calls within it."""
        record = record_case(case, change, self._program, self._console, self._pictures)
        outermost = last_run(record, self._program.sources) if record else None
        if not (record and outermost):
            return
        values = Values(record.values, self._pictures)
        runs, outcome = [(outermost, 0)], _outcome(outermost, values)
        for run, depth in runs:  # The list grows as calls turn up.
            runs += [(inner, depth + 1) for line in run.lines for inner in line.runs]
            ran = {(run.call.file, line.step.line) for line in run.lines}
            found = findings(run, values) if not change or change[:2] in ran else []
            if change:
                found = [each for each in found if change.line in each.moment.lines]
                found = [each for each in found if not each.question.startswith(OF_THE_LINES)]
            with suppress(CannotAsk):
                sentences = given(run, values) if found else []
                for each in found:
                    yield _Found(each, sentences, run, depth, outcome, values, record, case, change)

    def _is_in_handout(self, found: _Found) -> bool:
        """Whether the answer is all or part of what the handout says that a call must do."""
        finding = found.finding
        is_own_helper = found.depth and not self._is_set_by_handout(found.run)
        if finding.kind == "result" and (not is_own_helper or finding.form == PRINTED):
            return True
        calls = (run for _, line in found.run.all_lines() for run in line.runs)
        ends = (run.end for run in calls if self._is_set_by_handout(run))
        results = (
            found.values.as_answer(end.result)[0] for end in ends if end and end.result is not None
        )
        is_outcome = _words(finding.answer) in found.outcome
        return finding.kind in _VALUE_KINDS and (is_outcome or finding.answer in results)

    def _is_set_by_handout(self, run: Run) -> bool:
        return run.call.function.rpartition(".")[2] in self._in_handout

    def _fair(self, found: Iterable[_Found]) -> list[Question]:
        """The questions that a sheet has room for, and whose answers it does not print."""
        by_topic: dict[object, list[Question]] = defaultdict(list)
        for each in found:
            if len(by_topic[each.topic]) < _MOST_ALIKE and each.finding.moment.steps <= _MOST_STEPS:
                with suppress(CannotAsk):
                    by_topic[each.topic].append(self._question(each))
        return [question for alike in by_topic.values() for question in alike]

    def _question(self, found: _Found) -> Question:
        finding, run, values, change = found.finding, found.run, found.values, found.change
        sources, function = self._program.sources, self._excerpts.function_at(*place_of(run))
        if not function or _is_generator(function) or len("".join(found.given)) > _MOST_GIVEN:
            raise CannotAsk
        held = held_by_arguments(run, values)
        classes = sorted({values[at].text for at in held if values[at].module and values[at].parts})
        shown = self._excerpts.shown(finding.moment.places, classes)
        words = finding.question
        if change:
            words = f"{supposition(change, sources[change.file])} {words}"
        code = [outline.code_lines(sources[f])[n - 1] for f, lines in shown.items() for n in lines]
        printed = _words(" ".join([*found.given, *code, change.new if change else ""]))
        if finding.kind in _VALUE_KINDS and _words(finding.answer) in printed:
            raise CannotAsk
        time = finding.moment.time
        if finding.kind == "value" and finding.answer in (str(time), str(time - 1)):
            raise CannotAsk  # The words "for the third time" give a counter's value away.
        has_other_base = finding.form == "a number" and _OTHER_BASE.search(printed)
        return Question(
            kind="change" if change else finding.kind,
            file=run.call.file,
            line=change.line if change else finding.line,
            function=run.call.function,
            given=found.given,
            question=words,
            form="a number in base ten" if has_other_base else finding.form,
            answer=finding.answer,
            steps=finding.moment.steps,
            depth=found.depth,
            guessable=_guessable(found),
            shown=shown,
            legend=values.legend(held),
            case=found.case,
            change=change,
        )


def _guessable(found: _Found) -> int:
    """A reader without the code counts on from a line that is named, or supposes the usual code."""
    finding, change = found.finding, found.change
    if finding.question.startswith(OF_THE_LINES):
        return 0
    if finding.kind == "next":
        named = (finding.line, change.line if change else finding.line)
        return 3 if any(int(finding.answer) - line in (1, 2) for line in named) else 1
    if finding.answer == "2":  # It is the commonest number by far.
        return 3
    if finding.kind == "loop":  # The rounds of the call's own loop often follow from the handout.
        return 3 if finding.line in finding.moment.lines else 2
    if finding.kind == "result":
        return 3 if change else 2
    if "`" in finding.question:  # The question names a variable.
        return 3
    return 2 if change or len(finding.answer) == 1 else 0


def _varies(finding: Finding, answers: Counter[str]) -> bool:
    """False for an answer that most inputs lead to, which much of a class would share."""
    total = sum(answers.values())
    # A rare branch's value gets the benefit of the doubt. One digit may only be a counter.
    is_rare = total == 1 and finding.kind in _VALUE_KINDS and len(finding.answer) > 1
    return is_rare or 2 * answers[finding.answer] <= total


def _outcome(run: Run, values: Values) -> str:
    """The words of the call's result, and of its arguments afterwards, read in either direction."""
    after = run.lines[-1].step.variables if run.lines else {}
    positions = [run.end and run.end.result, *map(after.get, run.call.parameters)]
    words: list[str] = []
    for position in positions:
        with suppress(CannotAsk):
            words += [] if position is None else _words(values.text(position)).split()
    return _words(" ".join([*words, *reversed(words)]))


def _words(text: str) -> str:
    return " {} ".format(" ".join(re.findall(r"\w+", re.sub(r"\.0\b", "", text))))


@lru_cache(maxsize=64)
def _is_generator(function: ast.AST) -> bool:
    return any(isinstance(node, (ast.Yield, ast.YieldFrom)) for node in ast.walk(function))
