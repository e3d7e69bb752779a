"""What `grade verify` checks. Each check yields its problems, and each problem says where."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property

from cardlab.errors import UnusableInput
from cardlab.grading import Grader
from cardlab.intake.read import read_upload
from cardlab.kit.model import BESIDE_STUDENT_CODE, Kit, Level
from cardlab.pool import cores
from cardlab.publish.starter import machinery_files, stale_paths, starter_files
from cardlab.score.model import Score, TestScore
from cardlab.settings import Settings
from cardlab.stage.model import Submission, Work
from cardlab.stage.pick import stage
from cardlab.text import some_of
from cardlab.verify.as_a_student import failed_public_tests, stale_examples, students_folder
from cardlab.verify.batches import Job, grade_all
from cardlab.verify.changes import changed_functions, edited_files
from cardlab.verify.descriptions import descriptions_of
from cardlab.verify.faults import seeded_faults
from cardlab.verify.solution import solution, submission_of

Problems = Iterator[str]
_SOLUTIONS = "solutions"


class Verifier:
    def __init__(self, kit: Kit, settings: Settings, grader: Grader, seeds: int) -> None:
        self._kit, self._settings, self._grader, self._seeds = kit, settings, grader, seeds
        self._levels = kit.choose(settings.levels)
        self._faults = {level.name: seeded_faults(kit, level) for level in self._levels}
        self._correct = {_SOLUTIONS: solution(kit)}
        for folder in sorted(kit.root.glob("examples/correct/*/")):
            with suppress(UnusableInput):  # The sample holds no file that this kit asks for.
                sample = stage(read_upload([folder]), kit)
                if folder.is_dir() and self._levels_in(sample):
                    self._correct[kit.path_of(folder)] = sample
        # The samples were written before these files were edited, so they may fail their tests.
        levels = kit.with_earlier(self._levels)
        self._edited = {file for level in levels for file in edited_files(kit, level)}

    def checks(self) -> dict[str, Callable[[], Problems]]:
        """Each check, under the claim that it proves."""
        faults = sum(len(usable) for usable, _ in self._faults.values())
        correct = f"{len(self._correct)} correct submissions score full marks"
        if len(self._correct) == 1:
            correct = "1 correct submission scores full marks"
        elif self._edited:
            correct += f", though the samples predate your {', '.join(sorted(self._edited))}"
            correct += " and are excused its tests"
        seeds = f", on {self._seeds} seeds" if self._seeds > 1 else ""
        seeded = {}
        if any(usable or problems for usable, problems in self._faults.values()):
            seeded[f"{faults} seeded faults lose some of their level's marks"] = self._faults_cost
        return {
            "the starter is up to date": self._starter_is_fresh,
            "the starter scores 0": self._starter_scores_nothing,
            correct + seeds: self._correct_score_fully,
            "the public tests pass on correct work": self._correct_pass_public_tests,
            **seeded,
            "the worked examples agree with the solutions": self._examples_agree,
            "no function has changed since its descriptions were confirmed": self._changes,
        }

    def advice(self) -> Iterator[str]:
        """What would make the kit better, though it marks correctly without."""
        for level in self._levels:
            faults, unusable = self._faults[level.name]
            proven = {test for fault in faults for test in fault.caught_by}
            lacking = {
                "no points": [test.id for test in level.criteria if not test.points],
                "no hint": [test.id for test in level.criteria if not test.hint.strip()],
                "no seeded fault, which would expose a weakened test,": [
                    test.id for test in level.criteria if test.id not in proven and not unusable
                ],
            }
            for what, tests in lacking.items():
                if tests:
                    yield f"{self._kit.path_of(level.folder)} has {what} for {some_of(tests)}."
            if level.suite:
                yield f"Level {level.name} has an ordinary suite. {BESIDE_STUDENT_CODE}"

    def _starter_is_fresh(self) -> Problems:
        if stale := stale_paths(self._kit.root / "starter", starter_files(self._kit)):
            yield f"starter/ is stale; run `grade rebuild`. It will renew {some_of(stale)}."

    def _starter_scores_nothing(self) -> Problems:
        work = {name: Work(each.starter) for name, each in self._kit.assignments.items()}
        for level, test in _tests(self._grader.grade(submission_of(work), show_runs=False)):
            if test["outcome"] == "passed" and test["max_score"]:
                yield f"Level {level}: the hidden test {test['id']} passes on the starter."

    def _correct_score_fully(self) -> Problems:
        seeds = range(self._settings.seed, self._settings.seed + self._seeds)
        for name, submission in self._correct.items():
            jobs = [Job(submission, self._levels, seed) for seed in seeds]
            failures: dict[tuple[str, str], str] = {}  # Each test is listed for its first seed.
            for score in self._grade_all(jobs):
                for key, test in _tests(score):
                    if test["outcome"] != "passed":
                        failures.setdefault((key, test["id"]), _failure(test, score["seed"]))
            for level in self._levels:
                for each in level.criteria:
                    failure = failures.get((level.name, each.id))
                    if failure and (name == _SOLUTIONS or each.file not in self._edited):
                        yield f"{name} fails {each.id} in {self._path(level, 'hidden')} {failure}"

    def _correct_pass_public_tests(self) -> Problems:
        def problems(name: str) -> list[str]:
            levels = self._levels_in(self._correct[name])
            if name != _SOLUTIONS:
                levels = [level for level in levels if not self._builds_on_an_edit(level)]
            with students_folder(self._handed_out, self._correct[name]) as folder:
                failures = failed_public_tests(self._kit, levels, folder)
            return [f"{name} fails {failure}" for failure in failures]

        with ThreadPoolExecutor(cores()) as threads:
            for found in threads.map(problems, self._correct):
                yield from found

    def _faults_cost(self) -> Problems:
        for _, unusable in self._faults.values():
            yield from unusable
        faults = [(level, fault) for level in self._levels for fault in self._faults[level.name][0]]
        jobs = [Job(solution(self._kit, fault), [level]) for level, fault in faults]
        for (level, fault), score in zip(faults, self._grade_all(jobs), strict=True):
            where = f"{self._path(level, 'faults.toml')}, [{fault.name}] ({fault.about})"
            if score["score"] == score["max_score"]:
                yield f"{where} gets full marks."
            if score["levels"][level.name]["mends"]:  # The tests must catch the fault unmended.
                score = self._grader.grade(solution(self._kit, fault), [level], strict=True)
            passed = {test["id"] for _, test in _tests(score) if test["outcome"] == "passed"}
            if not passed and len(level.criteria) > 1:
                yield f"{where} costs the whole level."
            for test in sorted(passed.intersection(fault.caught_by)):
                yield f"{where} gets past test_{test} in {self._path(level, 'hidden')}."

    def _examples_agree(self) -> Problems:
        with students_folder(self._handed_out, self._correct[_SOLUTIONS]) as folder:
            for level in self._levels:
                yield from stale_examples(self._kit, level, folder)

    def _changes(self) -> Problems:
        for level in self._levels:
            for function in changed_functions(self._kit, level):
                heading = (
                    f"{function.name} has changed. Correct whatever is no longer true in these "
                    "places, and then run `grade verify` with --confirm."
                )
                yield "\n".join([heading, *descriptions_of(self._kit, level, function)])

    @cached_property
    def _handed_out(self) -> dict[str, bytes]:
        return starter_files(self._kit) | machinery_files()

    def _grade_all(self, jobs: list[Job]) -> list[Score]:
        return grade_all(self._grader, self._kit, self._settings, jobs)

    def _builds_on_an_edit(self, level: Level) -> bool:
        return any(each.is_in(self._edited) for each in self._kit.with_earlier([level]))

    def _levels_in(self, submission: Submission) -> list[Level]:
        files = [file for work in submission.work.values() for file in work.sources]
        return [level for level in self._levels if level.is_in(files)]

    def _path(self, level: Level, name: str) -> str:
        return self._kit.path_of(level.folder / name)


def _tests(score: Score) -> Iterator[tuple[str, TestScore]]:
    for name, level in score["levels"].items():
        yield from ((name, test) for test in level["tests"])


def _failure(test: TestScore, seed: int) -> str:
    values = f" Expected: {test['expected']}. Got: {test['actual']}." if test["expected"] else ""
    return " ".join(f"(seed {seed}): {test['message']}{values}".split())
