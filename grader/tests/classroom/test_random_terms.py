"""Random terms, played through `grade class` and compared with a short statement of the rules.

Nobody is graded: each file states the score that it earns. Times are hours after START.
CARDLAB_TERMS=500 plays that many terms.
"""

import csv
import json
import math
import os
import re
import shutil
import tempfile
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from decimal import Decimal
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)
from sample_class import write, zipped
from sample_scores import check, level, score_of

from cardlab.classroom import attempts, kept_sheets, run, write_up
from cardlab.classroom.request import Request
from cardlab.classroom.worker import Worker
from cardlab.course import final, history
from cardlab.course.lateness import LatePolicy
from cardlab.course.model import Course, ReviewItem
from cardlab.errors import UnusableInput
from cardlab.report import save
from cardlab.settings import Settings

START = datetime(2026, 2, 2, 0, 0, 59)
FILES = {"C": ("card.py", "deck.py"), "B": ("solitaire.py",)}
STUDENTS = (1, 2)
DUE = 48


@dataclass(frozen=True)
class HandIn:
    hour: int
    scores: dict  # by level; a level that is left out has none
    draft: int  # Two hand-ins have the same files if they have the same draft.


def expected_mark(hand_ins, best, due, extensions, bonus, style):
    """The rules. `due` and `extensions` are by level, and `style` is out of 10."""
    deadline = {n: max(due[n], extensions.get(n, 0), extensions.get("", 0)) for n in due}
    in_turn = len(set(due.values())) > 1 or len(set(deadline.values())) > 1

    def share_left(name, hand_in):
        return max(0, 1 - 0.1 * math.ceil(max(hand_in.hour - deadline[name], 0) / 24))

    def level_mark(name, holders):
        """The points and the share that lateness leaves, for the last of these hand-ins."""
        last = holders[-1].scores[name]
        versions = [
            (min(last, each.scores[name]), share_left(name, each))
            for each in (holders if in_turn else holders[-1:])
        ]
        return max(versions, key=lambda each: (round(each[0] * each[1], 6), each))

    def mark(so_far):
        levels = []
        for name in due:
            holders = [each for each in so_far if name in each.scores]
            choices = [level_mark(name, holders[: n + 1]) for n in range(len(holders))][::-1]
            if best and name not in so_far[-1].scores:
                choices.sort(key=lambda each: -round(each[0] * each[1], 6))
            levels += choices[:1]
        return sum(points * share for points, share in levels) + style * max(s for _, s in levels)

    marks = [mark(hand_ins[: n + 1]) for n in range(len(hand_ins))]
    return max(0, (max(marks) if best else marks[-1]) + bonus)


class StatedScores:
    """Stands in for the grader."""

    def grade(self, submission):
        sources, levels = submission.work["solitaire"].sources, {}
        for name, (file, *_) in FILES.items():
            stated = re.findall(r"SCORE = (\d+)", sources.get(file, ""))
            levels[name] = level(name, *(check("all", points=int(each)) for each in stated))
        return score_of(levels, submission={"name": submission.name, "digest": submission.digest})


def at(hour):
    return START + timedelta(hours=hour)


def upload(hand_in):
    text = {name: f"SCORE = {n}\nDRAFT = {hand_in.draft}\n" for name, n in hand_in.scores.items()}
    return zipped({file: text[name] for name in text for file in FILES[name]})


class Term(RuleBasedStateMachine):
    def __init__(self, kit):
        super().__init__()
        self.kit, self.folder = kit, Path(tempfile.mkdtemp())
        self.out = self.folder / "results"
        self.hour = 0
        self.handed_in = {student: [] for student in STUDENTS}
        self.downloads = []  # each is a copy of handed_in
        self.seen = {student: {} for student in STUDENTS}  # the hand-ins that a run saw, by hour
        self.corrections = {}
        self.extensions = {student: {} for student in STUDENTS}
        self.appeals, self.given_appeals = [], None
        self.style_marks = {student: {} for student in STUDENTS}  # by marker

    def teardown(self):
        shutil.rmtree(self.folder)

    @initialize(
        platform=st.sampled_from(["moodle", "blackboard", "canvas"]),
        best=st.booleans(),
        in_turn=st.booleans(),
        by_hand=st.booleans(),
    )
    def set_the_work(self, platform, best, in_turn, by_hand):
        self.platform, self.best, self.by_hand = platform, best, by_hand
        self.due = {"C": DUE - 24 * in_turn, "B": DUE}
        self.course = Course(
            timezone="UTC",
            due=at(DUE),
            deadlines={"C": at(self.due["C"])} if in_turn else {},
            late=LatePolicy(Decimal(10)),
            attempt="best" if best else "latest",
            items=(ReviewItem("Style", 10, {}),) if by_hand else (),
        )
        for student in STUDENTS:
            self.hand_in(student, 5, {"C": 60, "B": 30 * student})
        self.download("together")

    # What students do.

    def hand_in(self, student, hours, scores):
        """Without scores, the student hands in the same files again."""
        self.hour += hours
        own = self.handed_in[student]
        scores, draft = (scores, self.hour) if scores else (own[-1].scores, own[-1].draft)
        own.append(HandIn(self.hour, scores, draft))

    @rule(
        student=st.sampled_from(STUDENTS),
        hours=st.sampled_from([7, 20, 45]),
        scores=st.dictionaries(st.sampled_from(["C", "B"]), st.sampled_from([40, 70, 90])),
        order=st.sampled_from(["together", "sheet later", "sheet first", "stopped", "not run"]),
    )
    def a_student_hands_in(self, student, hours, scores, order):
        self.hand_in(student, hours, scores)
        self.download(order)

    # What the instructor does.

    def download(self, order):
        snapshot = {student: list(own) for student, own in self.handed_in.items()}
        self.downloads.append(snapshot)
        if order == "not run":
            return
        self.see(snapshot)
        self.corrections = {}
        download, sheets = self.write_download(snapshot), self.sheets_of_times(snapshot)
        if order == "stopped":  # Ctrl-C comes during the write-up, and the run is not repeated.
            stop = patch.object(write_up, "write_uploads", side_effect=KeyboardInterrupt)
            with stop, pytest.raises(KeyboardInterrupt):
                self.run(download, **sheets)
            return
        if order == "sheet later":
            self.run(download)
            download = None
        elif order == "sheet first" and self.platform != "canvas":
            self.run(**sheets)
        self.run_and_check(download, **sheets)

    @precondition(lambda self: self.platform != "canvas")
    @rule(which=st.integers(0, 20), stop_at=st.integers(0, 25))
    def any_download_is_given_and_given_again_if_it_stops(self, which, stop_at):
        snapshot = self.downloads[which % len(self.downloads)]
        self.see(snapshot)
        self.corrections = {}
        download, sheets = self.write_download(snapshot), self.sheets_of_times(snapshot)
        self.run_until(stop_at, download, **sheets)
        self.run_and_check(download, **sheets)

    @rule(student=st.sampled_from(STUDENTS), hour=st.sampled_from([1, 100]))
    def a_wrong_time_is_given_and_withdrawn(self, student, hour):
        self.corrections = {student: hour}
        self.run_and_check(times=self.write_times())
        self.corrections = {}
        self.run_and_check(times=self.write_times())

    @rule(
        student=st.sampled_from(STUDENTS),
        name=st.sampled_from(["", "C", "B"]),
        hour=st.sampled_from([30, 60, 110]),
        stop_at=st.integers(0, 12),
    )
    def an_extension_is_granted_though_the_run_may_stop(self, student, name, hour, stop_at):
        kept = self.out / "extensions.csv"
        old = kept.read_text() if kept.exists() else None
        granted = self.extensions | {student: self.extensions[student] | {name: hour}}
        rows = [(who, n, at(h)) for who, own in granted.items() for n, h in own.items()]
        sheet = self.write_sheet("extensions", "student,level,due", rows)
        self.run_until(stop_at, extensions=sheet)
        if (kept.read_text() if kept.exists() else None) != old:
            self.extensions = granted
        self.run_and_check()

    @rule(student=st.sampled_from(STUDENTS), points=st.sampled_from([2, -3]))
    def an_appeal_is_settled(self, student, points):
        row = (student, "final", f"add {points}", f"Appeal {len(self.appeals)}")
        self.appeals.append((student, points))
        if not self.given_appeals:
            self.given_appeals = self.write_sheet("appeals", "student,level,points,reason", [row])
            self.run_and_check(adjustments=self.given_appeals)
        else:
            with (self.out / "adjustments.csv").open("a") as kept:
                kept.write(self.line(*row))
            self.run_and_check(adjustments=self.given_appeals if points > 0 else None)

    @precondition(lambda self: self.by_hand)
    @rule(
        student=st.sampled_from(STUDENTS),
        marker=st.sampled_from(["one", "two"]),
        slip=st.booleans(),
    )
    def a_marker_marks(self, student, marker, slip):
        self.run(markers=["one", "two"], overlap=len(STUDENTS))
        text = (self.out / f"review/{marker}.html").read_text("utf-8")
        page = json.loads(re.search(r'id="data"[^>]*>(.*?)</script>', text, re.S)[1])
        [work] = (each for each in page["students"] if each["key"].endswith(str(student)))
        # Under "best" each attempt has a mark of its own, so there the markers never vary.
        off = self.style_marks[student][marker] = student + (slip and not self.best)
        time = len(list((self.out / "review").iterdir()))
        mark = {"digest": work["digest"], "time": time, "done": True, "summary": "", "comments": []}
        mark["items"] = {"Style": {"deductions": [], "other": off}}
        saved = {name: page[name] for name in ("version", "review", "marker")}
        saved["marks"] = {work["key"]: mark}
        (self.out / f"review/{time}.json").write_text(json.dumps(saved))
        self.run_and_check()

    # The platform's files, and the runs.

    def see(self, snapshot):
        for student, own in snapshot.items():
            shown = own if self.platform == "blackboard" else own[-1:]
            self.seen[student] |= {each.hour: each for each in shown}

    def write_download(self, snapshot):
        files = []
        for student, own in snapshot.items():
            for each in own if self.platform == "blackboard" else own[-1:]:
                stem = {
                    "blackboard": f"Cards_100{student}_attempt_{at(each.hour):%Y-%m-%d-%H-%M-%S}_",
                    "moodle": f"Sample Student_100{student}_assignsubmission_file/",
                    "canvas": f"sample{'ab'[student - 1]}_100{student}_{500 + each.hour}_",
                }
                files.append((stem[self.platform] + "hw.zip", upload(each)))
        return write(self.folder / "download.zip", files)

    def sheets_of_times(self, snapshot):
        sheets = {"times": self.write_times()}
        if self.platform == "moodle":
            sheets["gradebook"] = self.folder / "worksheet.csv"
            row = 'Participant 100{},Sample Student,Submitted,,20,"{:%A, %d %B %Y, %I:%M %p}"\n'
            rows = [row.format(student, at(own[-1].hour)) for student, own in snapshot.items()]
            header = "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission)\n"
            sheets["gradebook"].write_text(header + "".join(rows))
        return sheets

    def write_times(self):
        hours = {who: max(own) for who, own in self.seen.items() if self.platform == "canvas"}
        rows = [(who, at(hour)) for who, hour in (hours | self.corrections).items()]
        return self.write_sheet("times", "student,submitted", rows)

    def write_sheet(self, name, header, rows):
        path = self.folder / f"{name}.csv"
        path.write_text(f"{header}\n" + "".join(self.line(*row) for row in rows))
        return path

    def line(self, student, *cells):
        return ",".join(map(str, [1000 + student, *cells])) + "\n"

    def run(self, download=None, **options):
        request = Request(
            download, self.out, self.kit, Settings(("C", "B")), course=self.course, **options
        )
        try:
            run.grade_class(request)
        except UnusableInput as error:
            if download or "give the download as well" not in str(error):
                raise
            self.run(self.folder / "download.zip", **options)

    def run_until(self, stop_at, download=None, **options):
        """Ctrl-C comes just before this many files have been put in place."""
        put_in_place, count = Path.replace, iter(range(1000))

        def replace_or_stop(path, target):
            if next(count) == stop_at:
                raise KeyboardInterrupt
            return put_in_place(path, target)

        with patch.object(Path, "replace", replace_or_stop), suppress(KeyboardInterrupt):
            self.run(download, **options)

    def run_and_check(self, download=None, **options):
        self.run(download, **options)
        with (self.out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            finals = {int(row["id"]) - 1000: row["final"] for row in csv.DictReader(file)}
        assert sorted(finals) == list(STUDENTS)
        for student, shown in finals.items():
            assert (float(shown) if shown else None) == self.expected(student), "a wrong mark"

    def expected(self, student):
        hand_ins = [each for _, each in sorted(self.seen[student].items())]
        if student in self.corrections:
            hand_ins[-1] = replace(hand_ins[-1], hour=self.corrections[student])
        verdicts = set(self.style_marks[student].values())
        if self.by_hand and len(verdicts) != 1:
            return None
        style = 10 - verdicts.pop() if self.by_hand else 0
        bonus = sum(points for who, points in self.appeals if who == student)
        mark = expected_mark(hand_ins, self.best, self.due, self.extensions[student], bonus, style)
        return pytest.approx(min(mark, 200 + 10 * self.by_hand), abs=0.006)


@pytest.fixture
def play(in_this_process, kit, monkeypatch):
    """No mark depends on the pages, so they are left empty."""
    monkeypatch.setattr(save, "render", lambda *_, **__: "")
    monkeypatch.setattr(Worker, "_grader", StatedScores())
    monkeypatch.setattr(write_up, "page", lambda _: "")
    monkeypatch.setattr(write_up, "student_page", lambda *_: "")

    def play(terms):
        machine = seed(21)(lambda: Term(kit))
        options = settings(
            max_examples=terms,
            stateful_step_count=10,
            deadline=None,
            database=None,
            phases=[Phase.generate, Phase.shrink]
            if "CARDLAB_TERMS" in os.environ
            else [Phase.generate],
            suppress_health_check=list(HealthCheck),
            report_multiple_bugs=False,
        )
        run_state_machine_as_test(machine, settings=options)

    return play


def test_the_final_mark_follows_the_rules_whatever_the_history(play):
    play(int(os.environ.get("CARDLAB_TERMS", 25)))


def overwrite_the_platforms_time(attempts, typed):
    *earlier, latest = attempts
    return [*earlier, replace(latest, time=typed, worksheet_time=None) if typed else latest]


def take_the_same_files_for_one_attempt(seen, attempts):
    return next((place for place, each in enumerate(attempts) if each.id == seen.id), None)


def take_the_given_sheet(request, option):
    return getattr(request, option) or kept_sheets._kept(request.out, option)


FAULTS = {
    "a withdrawn time lives on": (attempts, "with_typed_time", overwrite_the_platforms_time),
    "the same files replace an attempt": (
        history,
        "_place_of",
        take_the_same_files_for_one_attempt,
    ),
    "a level that is left out falls to 0": (final._Student, "kept_levels", lambda *_: {}),
    "an appeal is lost to the first sheet": (kept_sheets, "sheet_for", take_the_given_sheet),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_the_terms_find_a_fault_of_an_earlier_release(play, monkeypatch, fault):
    monkeypatch.setattr(*FAULTS[fault])
    with pytest.raises(AssertionError, match="a wrong mark"):
        play(25)
