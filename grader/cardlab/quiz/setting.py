"""What a worker process does: it runs a student's code, confined, and sets their sheet."""

import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from random import Random
from typing import Any

from cardlab.errors import UnusableInput
from cardlab.intake.read import read_upload
from cardlab.kit.model import Kit
from cardlab.kit.pictures import read_pictures
from cardlab.kit.quiz import Topic, read_topics
from cardlab.marking.runner import confinement_lacking
from cardlab.marking.sandboxes import Sandboxes, Swap
from cardlab.quiz.choosing import FEWEST_KINDS, QUESTIONS, choose, is_good
from cardlab.quiz.sheet import Asked, Candidate, Sheet, no_sheet, sheet_of
from cardlab.runtime.questions.model import KINDS, Question, question_from
from cardlab.sandbox.compiler import Compiler
from cardlab.sandbox.launcher import Launcher
from cardlab.sandbox.sandbox import Action, Sandbox
from cardlab.settings import Settings
from cardlab.stage.model import Work
from cardlab.stage.pick import stage

_MOST_TOPICS = 8
_ROUNDS = 4  # Each has new inputs. Few sheets need more than two.
_SECONDS = 2.0
_MOST_CHARACTERS = 20_000  # In one question, with its run.


class Setter(ExitStack):
    def __init__(self, kit: Kit, settings: Settings, seed: int) -> None:
        super().__init__()
        self._kit, self._settings, self._seed = kit, settings, seed

    def sheet(self, student: Candidate) -> Sheet:
        owner = f"{self._seed} {student.key}"
        random, work = Random(owner), self._work(student)
        topics = [each for each in self._topics if each.assignment in work]
        found: list[Asked] = []
        with ExitStack() as stack:
            children = {
                name: stack.enter_context(closing(self._child(name, work[name], random)))
                for name in dict.fromkeys(topic.assignment for topic in topics)
            }
            for round_number in range(1, _ROUNDS + 1):
                chosen = random.sample(topics, min(len(topics), _MOST_TOPICS))
                for topic in chosen:
                    questions = children[topic.assignment].questions(topic, len(chosen))
                    found += [(topic.assignment, each) for each in questions]
                asked = choose(found, work, random)
                if round_number == 1 and not is_good(asked):
                    continue
                if asked := _confirmed(
                    asked, found, children, partial(choose, found, work, random)
                ):
                    notes = {each.assignment: each.note for each in topics}
                    return sheet_of(owner, student.attempt, asked, work, notes)
        return no_sheet(student.attempt, _reason(found))

    def _work(self, student: Candidate) -> dict[str, Work]:
        work = self._staged(student.files)
        for level in self._kit.levels:
            if earlier := level.name in student.kept and self._staged(student.kept[level.name]):
                then = earlier[level.assignment]
                now = work.get(level.assignment, then)
                own = {file: then.sources[file] for file in level.files if file in then.sources}
                work[level.assignment] = replace(
                    now, sources={**then.sources, **now.sources, **own}
                )
        return work

    def _staged(self, folder: Path) -> dict[str, Work]:
        try:
            return dict(stage(read_upload([folder]), self._kit).work)
        except UnusableInput:
            return {}

    def _child(self, name: str, work: Work, random: Random) -> "_Child":
        assignment = self._kit.assignments[name]
        sandbox = Sandboxes(self._launcher, self._compiler, assignment, work, 0).sandbox(Swap())
        course = {"starter": assignment.starter, "pictures": self._pictures}
        return _Child(sandbox, course, random)

    @cached_property
    def _topics(self) -> list[Topic]:
        return read_topics(self._kit, self._kit.choose(self._settings.levels))

    @cached_property
    def _pictures(self) -> dict[str, Any]:
        return vars(replace(read_pictures(self._kit.root / "levels" / "common"), css=""))

    @cached_property
    def _launcher(self) -> Launcher:
        return self.enter_context(closing(Launcher(self._settings.python)))

    @cached_property
    def _compiler(self) -> Compiler:
        compiler = Compiler(self._launcher)
        confinement_lacking(compiler, self._settings)
        return compiler


class _Child:
    """Student code may have written what the child says, so all of it is checked."""

    def __init__(self, sandbox: Sandbox, course: Mapping[str, Any], random: Random) -> None:
        self._sandbox, self._course, self._random = sandbox, course, random
        self.close = sandbox.close
        self.start_afresh()

    def start_afresh(self) -> None:
        """The modules will be imported again, and chance will fall otherwise."""
        self._sandbox.begin("", self._random.getrandbits(32))

    def questions(self, topic: Topic, topics: int) -> list[Question]:
        cases = topic.cases(self._random, topics)
        return self._ask("questions", cases=cases, seed=self._random.getrandbits(32))

    def confirmed(self, question: Question) -> Question | None:
        again = self._ask("confirm", question=question._asdict())
        return question._replace(run=again[0].run) if again else None

    def _ask(self, op: str, **data: object) -> list[Question]:
        reply = self._sandbox.ask(Action(op, data={**self._course, **data}, cpu=_SECONDS))
        if reply.trouble:
            self.start_afresh()
            return []
        try:
            return [self._checked(question_from(each)) for each in json.loads(reply.value)]
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
            return []

    def _checked(self, question: Question) -> Question:
        sources = self._sandbox.contents.sources
        texts = [question.function, question.question, question.form, question.answer]
        texts += [*question.given, question.legend]
        texts += [text for row in question.run for text in (row.file, row.code, row.note)]
        numbers = [question.line, question.steps, question.depth]
        numbers += [number for row in question.run for number in (row.line, row.depth)]
        lengths = {file: sources[file].count("\n") + 1 for file in (question.file, *question.shown)}
        if not (
            question.kind in KINDS
            and all(type(text) is str for text in texts)
            and all(type(number) is int and 0 <= number < 100_000 for number in numbers)
            and all(row.depth < 40 for row in question.run)
            and all(
                type(number) is int and 0 < number <= lengths[file]
                for file, lines in question.shown.items()
                for number in lines
            )
            and len(json.dumps(question)) < _MOST_CHARACTERS
        ):
            raise ValueError
        return question


def _confirmed(
    chosen: list[Asked],
    found: list[Asked],
    children: Mapping[str, _Child],
    choose_again: Callable[[], list[Asked]],
) -> list[Asked]:
    """A question whose answer is not the same in a fresh run is taken out of `found`."""
    for _ in range(QUESTIONS):
        confirmed = []
        for child in children.values():
            child.start_afresh()
        for name, question in chosen:
            if again := children[name].confirmed(question):
                confirmed.append((name, again))
            else:
                found[:] = [each for each in found if each[1].question != question.question]
        if len(confirmed) == len(chosen):
            return confirmed
        chosen = choose_again()
    return []


def _reason(found: Sequence[Asked]) -> str:
    if not found:
        return "The functions that are asked about are missing, do not run, or are too short."
    count, kinds = len({(q.file, q.question) for _, q in found}), len({q.kind for _, q in found})
    if count >= QUESTIONS and kinds >= FEWEST_KINDS:
        return "The questions need more code than fits on a page, or are about too few calls."
    return (
        f"The code gives too little to ask about (questions: {count}, kinds: {kinds}). "
        f"A sheet needs {QUESTIONS} questions, of {FEWEST_KINDS} kinds."
    )
