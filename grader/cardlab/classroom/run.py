"""One run over a class: read it, check the instructor's files, grade what changed, write it up."""

import os
import re
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from decimal import Decimal
from pathlib import Path

from tqdm import tqdm

from cardlab import __version__
from cardlab.classroom import results
from cardlab.classroom.adjustments import Adjustments, read_adjustments
from cardlab.classroom.download import Download
from cardlab.classroom.gradebook import Filled, Gradebook, fill, read_gradebook
from cardlab.classroom.model import Submitter
from cardlab.classroom.names import words
from cardlab.classroom.overview import Overview, page
from cardlab.classroom.pool import LostJob, Pool
from cardlab.classroom.roster import Roster, read_roster, with_doubts
from cardlab.classroom.store import Store, digest
from cardlab.classroom.worker import Reading, Worker
from cardlab.errors import UnusableInput
from cardlab.files import write_whole
from cardlab.intake.model import some_of
from cardlab.kit.model import LEVEL_POINTS, Kit
from cardlab.report.save import save_report
from cardlab.score.model import Score
from cardlab.score.totals import with_totals
from cardlab.settings import Settings

_FILLED = "gradebook-filled"


@dataclass(frozen=True)
class Request:
    download: Path
    out: Path
    kit: Kit
    settings: Settings = field(default_factory=Settings)
    feedback: str = "full"
    jobs: int = 1
    platform: str | None = None
    due: datetime | None = None
    adjustments: Path | None = None
    gradebook: Path | None = None
    gradebook_column: str | None = None
    gradebook_points: Decimal | None = None


@dataclass(frozen=True)
class Summary:
    overview: Overview
    graded_now: int
    faults: int  # students whom the grader itself failed
    changed: bool  # since the last run that ended


def grade_class(request: Request) -> Summary:
    request.kit.choose(request.settings.levels)
    source, out = (Path(os.path.realpath(p)) for p in (request.download, request.out))
    if source.is_relative_to(out / "students") or (
        out.is_relative_to(source) and out.parent != source
    ):
        raise UnusableInput("The results would be mixed with the submissions; give another --out.")
    with Download(request.download, out) as download:
        roster = read_roster(download, request.kit, request.platform, request.due)
    with Store(request.out) as store:
        run = _Run(request, roster, store)
        with Pool(Worker(request.download, request.kit, request.settings), request.jobs) as pool:
            run.read(pool)
            run.grade(pool)
        return run.write_up()


class _Run:
    def __init__(self, request: Request, roster: Roster, store: Store) -> None:
        self.request, self.roster, self.store = request, roster, store
        self.levels = request.kit.choose(request.settings.levels)
        self.terms = (  # with the submission, all that a score depends on
            __version__,
            request.kit.digest,
            request.settings.seed,
            [level.name for level in self.levels],
            _python_version(request.settings.python),
        )
        self.students: list[Submitter] = []
        self.bases: dict[str, str] = {}
        self.problems: dict[str, str] = {}  # by key: why the submission cannot be graded
        self.faults: dict[str, str] = {}  # by key: how the grader failed
        self.adjustments: Adjustments = {}
        self.book: Gradebook | None = None
        self.notes: list[str] = []
        self.graded_now = 0

    def read(self, pool: Pool) -> None:
        """Learn who everyone is, so that a wrong adjustment or gradebook stops the run early."""
        for student, reading in pool.map(Worker.read, self.roster.students):
            if isinstance(reading, LostJob):
                self.faults[student.key], reading = reading.reason, Reading()
            elif reading.problem:
                self.problems[student.key] = reading.problem
            self.bases[student.key] = digest(reading.content, self.terms)
            name, claimed = reading.readme_name, reading.readme_id
            self.students.append(replace(student, readme_name=name, readme_id=claimed))
        self.students = with_doubts(sorted(self.students, key=_by_name))
        request = self.request
        if request.gradebook:
            column = request.gradebook_column, request.gradebook_points
            self.book = read_gradebook(request.gradebook, self.students, *column)
        self._read_adjustments()

    def _read_adjustments(self) -> None:
        given, kept = self.request.adjustments, self.store.folder / "adjustments.csv"
        if not given and not kept.exists():
            return
        self.adjustments = read_adjustments(given or kept, self.students, self.request.kit)
        if given and kept.exists() and kept.read_bytes() != given.read_bytes():
            write_whole(kept.with_name("adjustments-previous.csv"), kept.read_bytes())
            self.notes.append(f"{given.name} took the place of adjustments-previous.csv.")
        if given:
            write_whole(kept, given.read_bytes())
        adjusted = {level for levels in self.adjustments.values() for level in levels}
        if unused := adjusted - {level.name for level in self.levels}:
            self.notes.append(f"Adjustments to levels not graded do not count: {some_of(unused)}.")

    def grade(self, pool: Pool) -> None:
        stale = [student for student in self.students if self._is_stale(student.key)]
        with tqdm(total=len(stale), unit=" students", leave=False, disable=None) as bar:
            for student, answer in pool.map(Worker.grade, stale):
                if isinstance(answer, LostJob):
                    self.faults[student.key] = answer.reason
                else:
                    self.bases[student.key] = basis = digest(answer.content, self.terms)
                    self.store.keep(student.key, basis, answer.score, answer.files)
                    self._publish(student, answer.score)
                    self.graded_now += 1
                bar.update()

    def _is_stale(self, key: str) -> bool:
        if key in self.problems or key in self.faults:
            return False
        score = self.store.score(key, self.bases[key])
        # A wall-clock limit may have been met only because the machine was busy.
        doubts = ["wall-clock"] + ["reduced-isolation"] * self.request.settings.require_isolation
        return not score or any(notice["code"] in doubts for notice in score["notices"])

    def _publish(self, student: Submitter, automatic: Score) -> Score:
        kit, feedback = self.request.kit, self.request.feedback
        score = with_totals(automatic, self.adjustments.get(student.key, {}))
        score["student"] = {"name": student.name, "id": student.id or None}
        self.store.publish(
            student.key, (score, feedback), lambda folder: save_report(score, folder, kit, feedback)
        )
        return score

    def write_up(self) -> Summary:
        request, store = self.request, self.store
        tallies = {level.name: results.LevelTally() for level in self.levels}
        rows = [self._result(student, tallies) for student in self.students]
        # Marks are compared with those of the last run that ended, which is noted only at the end.
        last, marks = store.recall("last-run"), {row.student.key: row.marks for row in rows}
        state = digest(sorted(self.bases.items()), marks)
        changed = state != last.get("state")
        before = last.get("marks" if changed else "before", {})
        overview = Overview(
            title=request.download.resolve().name,
            platform=self.roster.platform,
            settings=request.settings,
            levels=self.levels,
            results=rows,
            tallies=tallies,
            moved=results.moves(rows, before),
            notes=self.notes + self._more_notes(changed),
            gradebook=self._fill_gradebook(rows),
        )
        write_whole(store.folder / "grades.csv", results.grades_csv(rows, list(tallies)))
        write_whole(store.folder / "index.html", page(overview))
        store.remember("last-run", {"state": state, "marks": marks, "before": before})
        return Summary(overview, self.graded_now, len(self.faults), changed)

    def _result(self, student: Submitter, tallies: dict[str, results.LevelTally]) -> results.Result:
        key = student.key
        reason = self.problems.get(key) or self.faults.get(key)
        if not reason and (automatic := self.store.score(key, self.bases[key])):
            score = self._publish(student, automatic)
            results.count(tallies, student, score)
            return results.graded(student, score)
        if key in self.problems:
            self.store.forget(key)
        else:
            reason = f"{reason or 'Its result was deleted.'} The next run will try again."
        self.store.withdraw(key, str(reason))
        return results.ungraded(student, str(reason), key in self.adjustments)

    def _fill_gradebook(self, rows: Sequence[results.Result]) -> Filled | None:
        if not self.book:
            return None
        maximum = LEVEL_POINTS * len(self.levels)
        shares = {row.student.key: row.share(maximum) for row in rows if row.total is not None}
        path = self.store.folder / (_FILLED + self.book.sheet.path.suffix)
        filled = fill(self.book, shares, path.name)
        write_whole(path, filled.data)
        return filled

    def _more_notes(self, changed: bool) -> list[str]:
        notes = []
        if self.roster.ignored:
            notes.append(f"Not taken for submissions: {some_of(self.roster.ignored)}.")
        if gone := set(self.store.keys()) - self.bases.keys():
            notes.append(f"In students/ but not in this download, so not counted: {some_of(gone)}.")
        if self.request.due and not any(p.time for s in self.students for p in s.parts):
            notes.append("--due had no effect, as this download gives no times.")
        if changed and not self.book and any(self.store.folder.glob(f"{_FILLED}*")):
            notes.append("The filled gradebook is from an earlier run; give --gradebook again.")
        return notes


def _by_name(student: Submitter) -> tuple[object, ...]:
    """Alphabetical, with 9 before 10."""
    return re.sub(r"\d+", lambda n: n[0].zfill(20), " ".join(words(student.name))), student.key


def _python_version(python: str | None) -> str:
    if python:
        # What is wrong with a Python that does not answer is for the Grader to say.
        with suppress(OSError, subprocess.SubprocessError):
            command = [python, "-I", "-c", "import sys; print(sys.version)"]
            answer = subprocess.check_output(
                command, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL, timeout=60
            )
            return answer.decode(errors="replace").strip()
    return python or sys.version
