"""What a worker process does: it runs a student's code, confined, and sets their sheet."""

from collections import Counter
from collections.abc import Callable, Mapping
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
from cardlab.quiz.child import Child
from cardlab.quiz.choosing import FEWEST_KINDS, QUESTIONS, Demands, choose, is_good
from cardlab.quiz.sheet import Asked, Candidate, Sheet, no_sheet, sheet_of
from cardlab.sandbox.compiler import Compiler
from cardlab.sandbox.launcher import Launcher
from cardlab.settings import Settings
from cardlab.stage.model import Work
from cardlab.stage.pick import stage

_MOST_TOPICS = 8
_ROUNDS = 6  # Each has new inputs. Few sheets need more than two.
_TOO_LITTLE = (
    "The code gives too few questions for a sheet. The functions that are asked about may be "
    "unwritten, may fail to run, or may be very short or very long."
)
_KIT_TOO_SHORT = (
    "This is no fault of the student's: even the kit's own solution gives too few questions for a "
    "sheet. They need branches, loops or variables. Name other calls in levels/quiz.py."
)


class Setter(ExitStack):
    def __init__(self, kit: Kit, settings: Settings, seed: int) -> None:
        super().__init__()
        self._kit, self._settings, self._seed = kit, settings, seed

    def sheet(self, student: Candidate) -> Sheet:
        owner, work = f"{self._seed} {student.key}", self._work(student)
        if asked := self._questions(work, Random(owner), lambda: self._kinds_in_solution):
            notes = {each.assignment: each.note for each in self._topics}
            return sheet_of(owner, student.attempt, asked, work, notes)
        return no_sheet(student.attempt, _TOO_LITTLE if self._kinds_in_solution else _KIT_TOO_SHORT)

    def _questions(
        self, work: Mapping[str, Work], random: Random, fewest_kinds: Callable[[], int]
    ) -> list[Asked]:
        """`fewest_kinds` is slow, and is called only if there is no sheet of the usual kinds."""
        topics = [each for each in self._topics if each.assignment in work]
        found: list[Asked] = []
        asked: list[Asked] = []
        unguessable: Counter[Topic] = Counter()
        with ExitStack() as stack:
            children = {
                name: stack.enter_context(closing(self._child(name, work[name], random)))
                for name in dict.fromkeys(topic.assignment for topic in topics)
            }
            for round_number in range(1, _ROUNDS + 1):
                chosen = random.sample(topics, min(len(topics), _MOST_TOPICS))
                # To improve a sheet, more inputs for the best topic do nearly as well as for all.
                for topic in [max(chosen, key=unguessable.__getitem__)] if asked else chosen:
                    questions = children[topic.assignment].questions(topic, len(chosen))
                    found += [(topic.assignment, each) for each in questions]
                    unguessable[topic] += len({q.question for q in questions if q.guessable < 2})
                # In the end, a sheet that repeats itself is better than none.
                demands = Demands() if round_number < _ROUNDS else Demands(fewest_kinds(), True)
                choose_one = partial(choose, found, work, random, demands)
                asked = choose_one()
                is_wanted = round_number > 1 or is_good(asked)
                if is_wanted and (asked := _confirmed(asked, found, children, choose_one)):
                    return asked
        return []

    @cached_property
    def _kinds_in_solution(self) -> int:
        """No more kinds are demanded of a student than the kit's own solution gives."""
        work = {name: Work(each.solution) for name, each in self._kit.assignments.items()}
        asked = self._questions(work, Random(0), lambda: 1)
        return min(FEWEST_KINDS, len({question.kind for _, question in asked}))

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

    def _child(self, name: str, work: Work, random: Random) -> Child:
        assignment = self._kit.assignments[name]
        # Ordinary tests may make their objects from data files that lie beside them.
        suites = [each.suite for each in self._kit.levels if each.assignment == name and each.suite]
        data = {path: file for suite in suites for path, file in suite.data.items()}
        work = replace(work, data={**work.data, **data})
        sandbox = Sandboxes(self._launcher, self._compiler, assignment, work, 0).sandbox(Swap())
        course = {"starter": assignment.starter, "pictures": self._pictures}
        return Child(sandbox, course, random)

    @cached_property
    def _topics(self) -> list[Topic]:
        return read_topics(self._kit, self._kit.choose(self._settings.levels))

    @cached_property
    def _pictures(self) -> dict[str, Any]:
        return read_pictures(self._kit.root / "levels" / "common").without_style()

    @cached_property
    def _launcher(self) -> Launcher:
        return self.enter_context(closing(Launcher(self._settings.python)))

    @cached_property
    def _compiler(self) -> Compiler:
        compiler = Compiler(self._launcher)
        confinement_lacking(compiler, self._settings)
        return compiler


def _confirmed(
    chosen: list[Asked],
    found: list[Asked],
    children: Mapping[str, Child],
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
