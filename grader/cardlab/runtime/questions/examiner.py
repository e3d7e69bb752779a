"""Runs a kit's cases, and keeps the questions that cannot be answered without the code."""

from __future__ import annotations

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from random import Random

from .. import outline
from ..console import Console
from ..pictures import Pictures
from ..program import Program
from ..recording.record import Record
from ..recording.runs import Run, last_run
from ..recording.trace import trace_of
from .asking import Finding, findings, given, place_of
from .excerpts import Excerpts
from .model import Case, Change, Question, numbered_lines
from .running import record_case
from .values import CannotAsk, Values

_CHANGES_TRIED, _CHANGES_WANTED = 8, 2
_MOST_GIVEN = 240  # Characters.
_ROWS_OF_A_RUN = 24
_PAIRS = [("==", "!="), ("<", ">"), ("<=", ">="), ("+", "-"), ("+=", "-="), ("and", "or")]
_OTHER = {"*": "+", "//": "%", "%": "//", "min": "max", "max": "min", "all": "any", "any": "all"}
_OTHER |= {one: other for pair in _PAIRS for one, other in (pair, pair[::-1])}
_TOKEN = re.compile(r"[\w.]+|[-+*/%<>=!]+")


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
        found: list[Question] = []
        lines_run: dict[tuple[str, int], list[Case]] = defaultdict(list)
        for case in cases:
            for question, run, _ in self._asked(case, None):
                found.append(question)
                for number in {line.step.line for line in run.lines if ";" not in line.code}:
                    lines_run[run.call.file, number].append(case)
        changes = [change for place in sorted(lines_run) for change in self._changes_at(*place)]
        changed: list[Question] = []
        for change in random.sample(changes, min(len(changes), _CHANGES_TRIED)):
            case = random.choice(lines_run[change.file, change.line])
            before = {_identity(each) for each in found if each.case == case}
            new = [each for each, *_ in self._asked(case, change) if _identity(each) not in before]
            changed += [_supposing(each, self._program) for each in new if self._is_fair(each)]
            if len({each.change for each in changed}) == _CHANGES_WANTED:
                break
        answers: dict[object, Counter[str]] = defaultdict(Counter)
        for each in found:
            answers[each.file, each.line, each.question][each.answer] += 1
        return [
            *(each for each in found if self._is_fair(each) and _varies(each, answers)),
            *changed,
        ]

    def confirmed(self, question: Question) -> Question | None:
        """The question with the run behind it, if a second run gives the same answer."""
        change, sources = question.change, self._program.sources
        for again, run, record in self._asked(question.case, change):
            if _identity(_supposing(again, self._program)) == _identity(question):
                ends = [n for n, s in enumerate(record.steps) if s is run.start or s is run.end]
                part = replace(record, steps=record.steps[ends[0] : ends[-1] + 1])
                shown = change.applied(sources) if change else sources
                trace = trace_of(part, shown, self._pictures, _ROWS_OF_A_RUN)
                return question._replace(run=trace.rows if trace else ())
        return None

    def _asked(self, case: Case, change: Change | None) -> Iterator[tuple[Question, Run, Record]]:
        """Every question about the case's call and the calls within it, fair or not."""
        record = record_case(case, change, self._program, self._console, self._pictures)
        outermost = last_run(record, self._program.sources) if record else None
        if not (record and outermost):
            return
        values = Values(record.values, self._pictures)
        runs = [(outermost, 0)]
        for run, depth in runs:  # The list grows as calls turn up.
            runs += [(inner, depth + 1) for line in run.lines for inner in line.runs]
            if change and not any(
                (run.call.file, line.step.line) == change[:2] for line in run.lines
            ):
                continue
            with suppress(CannotAsk):
                for finding in findings(run, values):
                    if not change or self._comes_after(finding, run, change):
                        question = self._question(finding, run, values, case, change)
                        yield question._replace(depth=depth), run, record

    @staticmethod
    def _comes_after(finding: Finding, run: Run, change: Change) -> bool:
        numbers = [line.step.line for line in run.lines]
        end = next(n for n, line in enumerate(run.lines) if line is finding.moment.line)
        return change.line in numbers[: end + 1]

    def _question(
        self, finding: Finding, run: Run, values: Values, case: Case, change: Change | None
    ) -> Question:
        function = self._excerpts.function_at(*place_of(run))
        if not function or _is_generator(function):
            raise CannotAsk
        sentences = given(run, values)
        if len("".join(sentences)) > _MOST_GIVEN:
            raise CannotAsk
        held = [at for name in run.call.parameters for at in values.within(run.start.variables[name])]
        classes = sorted({values[at].text for at in held if values[at].module and values[at].parts})
        return Question(
            finding.kind,
            run.call.file,
            finding.line,
            run.call.function,
            sentences,
            finding.question,
            finding.form,
            finding.answer,
            finding.moment.steps,
            0,
            self._excerpts.shown(finding.moment.places, classes),
            values.legend(held),
            case,
            change,
        )

    def _is_fair(self, question: Question) -> bool:
        """False if the handout gives the answer, or if it could be copied from the sheet."""
        name = question.function.rpartition(".")[2]
        is_set_by_handout = name in self._in_handout or not question.depth
        if question.kind == "result" and is_set_by_handout and not question.change:
            return False
        if question.kind in ("next", "loop"):
            return True
        sources = self._program.sources
        sources = question.change.applied(sources) if question.change else sources
        code = [outline.code_lines(sources[f])[n - 1] for f, s in question.shown.items() for n in s]
        return _words(question.answer) not in _words(" ".join([*question.given, *code]))

    def _changes_at(self, file: str, number: int) -> Iterator[Change]:
        source = self._program.sources[file]
        text = source.split("\n")[number - 1]
        for token in _TOKEN.finditer(outline.masked(text)):
            old = token[0]
            new = str(int(old) + 1) if old.isdecimal() else _OTHER.get(old)
            if new and _place_in_line(text, token.start(), old) is not None:
                yield Change(file, number, token.start(), old, new)


def _place_in_line(text: str, column: int, old: str) -> str | None:
    """Words that pick out the token, or None if a reader might count the tokens otherwise."""
    code = numbered_lines(text.replace("\t", " "), [1])[0][1]
    columns = [token.start() for token in _TOKEN.finditer(outline.masked(code)) if token[0] == old]
    if len(columns) != code.count(old) or column not in (columns[0], columns[-1]):
        return None
    return "" if len(columns) == 1 else "first " if column == columns[0] else "last "


def _supposing(question: Question, program: Program) -> Question:
    if not (change := question.change):
        return question
    text = program.sources[change.file].split("\n")[change.line - 1]
    which = _place_in_line(text, change.column, change.old)
    supposed = f"Suppose that the {which}`{change.old}` on line {change.line} were `{change.new}`."
    words = f"{supposed} {question.question}"
    return question._replace(kind="change", line=change.line, question=words)


def _identity(question: Question) -> object:
    return question.file, tuple(question.given), question.question, question.answer


def _varies(question: Question, answers: dict[object, Counter[str]]) -> bool:
    """False for an answer that most inputs lead to, which much of a class would share."""
    seen = answers[question.file, question.line, question.question]
    total = sum(seen.values())
    is_alone = total == 1 and question.kind in ("value", "result")
    return is_alone or 2 * seen[question.answer] <= total


def _words(text: str) -> str:
    return " {} ".format(" ".join(re.findall(r"\w+", text)))


@lru_cache(maxsize=64)
def _is_generator(function: ast.AST) -> bool:
    return any(isinstance(node, (ast.Yield, ast.YieldFrom)) for node in ast.walk(function))
