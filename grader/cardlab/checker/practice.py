"""Questions on the student's own code, to practise tracing. They are of the quiz's kinds."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest
from random import Random

from cardlab.checker.checks import scratch_copy
from cardlab.checker.course import CannotCheck, CourseFolder, LevelManifest
from cardlab.checker.work import work_in
from cardlab.runtime.program import GuardedProgram
from cardlab.runtime.questions.examiner import Examiner
from cardlab.runtime.questions.model import KINDS, Case, Question, numbered_lines
from cardlab.runtime.recording.record import Record

_QUESTIONS, _CASES = 5, 8


@dataclass(frozen=True)
class Exercise:
    assignment: str
    question: Question  # Its `answer` and `run` are for after the student has answered.
    code: dict[str, list[tuple[int, str]]]  # The numbered lines to show, by file.
    note: str  # What a reader must know besides the code.
    record: Record  # Of the call, with any change that the question supposes.


def exercises(course: CourseFolder, levels: Sequence[LevelManifest], seed: int) -> list[Exercise]:
    """Up to five, of as many kinds as the code allows. This runs the student's code."""
    if not any(level.practice for level in levels):
        others = ", ".join(level.name for level in course.levels if level.practice)
        advice = f"Try level {others}." if others else "Trace a failing check instead."
        raise CannotCheck(f"There are no questions to practise at this level. {advice}")
    random, found = Random(seed), []
    for assignment in course.assignments:
        topics = [t for each in levels if each.assignment == assignment for t in each.practice]
        if not topics:
            continue
        program = work_in(course, assignment).program
        with scratch_copy(course) as root:
            (root / assignment).mkdir(exist_ok=True)
            guarded = GuardedProgram(program, root / assignment)
            examiner = Examiner(program, guarded.console, course.pictures)
            with guarded.running():
                for topic in topics:
                    cases = random.sample(topic["cases"], min(_CASES, len(topic["cases"])))
                    questions = examiner.questions([Case(*each) for each in cases], random)
                    for each, record in filter(
                        None, map(examiner.confirmed, _mixed(questions, random))
                    ):
                        shown = each.shown.items()
                        code = {f: numbered_lines(program.sources[f], n) for f, n in shown}
                        note = f"{each.legend} {topic['note']}".strip()
                        found.append(Exercise(assignment, each, code, note, record))
    if not found:
        raise CannotCheck(
            "There is too little to ask about yet. Questions are about your longer functions, "
            "once those run. Write the next step, and try again."
        )
    chosen = _mixed([each.question for each in found], random)
    return [next(each for each in found if each.question is question) for question in chosen]


def _mixed(questions: Sequence[Question], random: Random) -> list[Question]:
    """Takes the kinds in turn, and asks only once about each call."""
    shuffled = sorted(random.sample(questions, len(questions)), key=lambda each: each.guessable)
    by_kind = ([each for each in shuffled if each.kind == kind] for kind in KINDS)
    chosen: list[Question] = []
    for question in filter(None, chain.from_iterable(zip_longest(*by_kind))):
        if all(
            question.case != each.case and question.question != each.question for each in chosen
        ):
            chosen.append(question)
    return chosen[:_QUESTIONS]


def is_right(typed: str, answer: str) -> bool:
    """Brackets, quotes, spacing and capitals make no difference."""
    return list(_items(typed)) == list(_items(answer))


def _items(text: str) -> Iterator[float | str]:
    for word in re.findall(r"-?\w+(?:\.\w+)*", re.sub(r"[-−] *", "-", text.casefold())):
        yield float(word) if re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", word) else word
