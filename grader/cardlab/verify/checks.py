"""What `grade verify` checks. Each check yields its problems, and each problem says where."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from cardlab.files import write_whole
from cardlab.grading import Grader
from cardlab.intake.read import read_upload
from cardlab.kit.load import content_files
from cardlab.kit.model import Kit, Level
from cardlab.publish.starter import machinery_files, starter_files
from cardlab.score.model import Score, TestScore
from cardlab.settings import Settings
from cardlab.stage.model import Submission, Work
from cardlab.stage.pick import stage
from cardlab.verify.faults import Fault, faults_of

Problems = Iterator[str]
_PUBLIC_SECONDS = 300


class Verifier:
    def __init__(self, kit: Kit, settings: Settings, grader: Grader, seeds: int) -> None:
        self._kit, self._settings, self._grader, self._seeds = kit, settings, grader, seeds
        self._levels = kit.choose(settings.levels)
        self._faults = {level.name: faults_of(kit, level) for level in self._levels}
        self._correct = {"solutions": solution(kit)}
        for folder in sorted(kit.root.glob("examples/correct/*/")):
            if folder.is_dir():
                self._correct[f"examples/correct/{folder.name}"] = stage(read_upload([folder]), kit)

    def checks(self) -> dict[str, Callable[[], Problems]]:
        tests = sum(len(level.criteria) for level in self._levels)
        faults, correct = sum(map(len, self._faults.values())), len(self._correct)
        seeds = f", on {self._seeds} seeds" if self._seeds > 1 else ""
        return {
            f"{tests} hidden tests have points, a hint and a seeded fault": self._rubrics,
            "the starter is up to date": self._starter_is_fresh,
            "the starter scores 0": self._starter_scores_nothing,
            f"{correct} correct submissions score full marks{seeds}": self._correct_score_fully,
            "they pass the public tests too": self._correct_pass_public_tests,
            f"{faults} seeded faults lose some of their level's marks": self._faults_cost,
        }

    def _rubrics(self) -> Problems:
        for level in self._levels:
            faults = self._faults[level.name]
            proven = {test for fault in faults for test in fault.caught_by}
            for test in level.criteria:
                where = f"{self._path(level, 'rubric.toml')}, [tests.{test.id}]"
                if not test.points:
                    yield f"{where} has no points."
                if not test.hint.strip():
                    yield f"{where} has no hint."
                if test.id not in proven:
                    yield f"{where} is in no caught_by of {self._path(level, 'faults.toml')}."

    def _starter_is_fresh(self) -> Problems:
        folder, fresh = self._kit.root / "starter", starter_files(self._kit)
        found = {path.relative_to(folder).as_posix() for path in content_files(folder)}
        for name in sorted(found | fresh.keys()):
            if not (folder / name).is_file() or (folder / name).read_bytes() != fresh.get(name):
                yield f"starter/{name} is stale; run `grade rebuild`."

    def _starter_scores_nothing(self) -> Problems:
        work = {name: Work(each.starter) for name, each in self._kit.assignments.items()}
        for level, test in _tests(self._grader.grade(_submission(work))):
            if test["outcome"] == "passed":
                yield f"Level {level}: the hidden test {test['id']} passes on the starter."

    def _correct_score_fully(self) -> Problems:
        for seed in range(self._settings.seed, self._settings.seed + self._seeds):
            for name, submission in self._correct.items():
                score = self._grader.grade(submission, seed=seed)
                for level, test in _tests(score):
                    if test["outcome"] != "passed":
                        where = f"{test['id']} of level {level} (seed {seed})"
                        yield f"{name} fails {where}: {test['message']}"

    def _correct_pass_public_tests(self) -> Problems:
        starter = starter_files(self._kit) | machinery_files()
        for name, submission in self._correct.items():
            public = [
                f"{level.assignment}/{path.name}"
                for level in self._levels
                if level.is_in(submission.work.get(level.assignment, Work({})).sources)
                for path in sorted(level.folder.glob("public/test_*.py"))
            ]
            files: dict[str, str | bytes] = dict(starter)
            for folder, work in submission.work.items():
                files |= {f"{folder}/{file}": text for file, text in work.sources.items()}
            if public and (failure := _pytest_failure(files, public)):
                yield f"{name} does not pass the public tests: {failure}"

    def _faults_cost(self) -> Problems:
        for level in self._levels:
            for fault in self._faults[level.name]:
                where = f"{self._path(level, 'faults.toml')}, [{fault.name}] ({fault.about})"
                score = self._grader.grade(solution(self._kit, fault), levels=[level])
                passed = {test["id"] for _, test in _tests(score) if test["outcome"] == "passed"}
                if len(passed) == len(level.criteria):
                    yield f"{where} gets full marks."
                if not passed and len(level.criteria) > 1:
                    yield f"{where} costs the whole level."
                for test in sorted(passed.intersection(fault.caught_by)):
                    yield f"{where} gets past test_{test} in {self._path(level, 'hidden')}."

    def _path(self, level: Level, name: str) -> str:
        return (level.folder / name).relative_to(self._kit.root).as_posix()


def solution(kit: Kit, fault: Fault | None = None) -> Submission:
    work = {name: Work(each.solution) for name, each in kit.assignments.items()}
    if fault:
        own = work[fault.assignment]
        work[fault.assignment] = replace(own, sources={**own.sources, **fault.files})
    return _submission(work)


def _submission(work: Mapping[str, Work]) -> Submission:
    return Submission("verify", None, None, "", work)


def _tests(score: Score) -> Iterator[tuple[str, TestScore]]:
    for name, level in score["levels"].items():
        yield from ((name, test) for test in level["tests"])


def _pytest_failure(files: Mapping[str, str | bytes], tests: list[str]) -> str:
    """Runs the kit's own samples, as a student would: these are trusted, and not confined."""
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            write_whole(Path(folder, name), content)
        run = subprocess.run(
            [sys.executable, "-m", "pytest", "-qx", "--tb=no", *tests],
            cwd=folder,
            env=os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_ADDOPTS": ""},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_PUBLIC_SECONDS,
        )
    last_lines = (run.stdout + run.stderr).decode(errors="replace").strip().splitlines()[-3:]
    return " ".join(last_lines) if run.returncode else ""
