"""What Gradescope's submission_metadata.json says about an upload and its assignment.

Gradescope lists the time of every earlier upload, but gives the result of only the latest one.
Each result therefore carries the level scores of all the uploads so far, in its `extra_data`.
"""

import json
import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from cardlab.course.facts import EVERY_LEVEL, Attempt, Facts
from cardlab.course.model import Course
from cardlab.course.times import read_deadline, read_time
from cardlab.score.model import LevelScore, Score, TestScore
from cardlab.score.totals import is_left_out, with_totals

VERSION = 2  # of the record in `extra_data`. Version 1 stated none, and had no "verdicts".
_LEFT_OUT, _PASSED, _NOT_PASSED = "left out", "passed", "not passed"


@dataclass(frozen=True)
class UploadRecord:
    """What one upload earned by itself, for each level."""

    levels: Mapping[str, float]
    verdicts: Mapping[str, str]


History = dict[datetime, UploadRecord | None]  # by the upload's time; None if the record is lost


def total_points(metadata: Path) -> float | None:
    """What the assignment is worth on Gradescope, if that has been set."""
    try:
        points = float(_field(_read(metadata), "assignment", "total_points"))
    except (ValueError, TypeError):
        return None
    return points if 0 < points < math.inf else None


def with_due_date(course: Course, metadata: Path) -> Course:
    """The course, with Gradescope's due date if it has none."""
    return replace(course, due=course.due or _due(_read(metadata)))


def read_facts(metadata: Path, score: Score) -> Facts:
    """The facts about the upload that earned `score`, and about the uploads before it."""
    upload = _read(metadata)
    attempts = [
        Attempt(_as_score(record, score), time)
        for time, record in read_records(metadata).items()
        if record and record.levels
    ]
    attempts.append(Attempt(score, _created(upload)))
    # A user whose due date differs has an extension. A group has one result, and so one deadline.
    due_dates = map(_due, _field(upload, "users") or ())
    extensions = [due for due in due_dates if due and due != _due(upload)]
    return Facts(attempts, {EVERY_LEVEL: max(extensions)} if extensions else {})


def read_records(metadata: Path) -> History:
    """The uploads before this one, oldest first. After a rerun, Gradescope may list later ones."""
    this, times = _read(metadata), []
    known: History = {}
    for upload in _field(this, "previous_submissions") or ():
        times.append(time := read_time(upload["submission_time"]))
        extra = _field(upload, "results", "extra_data")
        if (_field(extra, "version") or 1) > VERSION:
            continue
        for earlier, levels in (_field(extra, "earlier") or {}).items():
            verdicts = _field(extra, "earlier_verdicts", earlier) or {}
            known.setdefault(datetime.fromisoformat(earlier), UploadRecord(levels, verdicts))
        if (levels := _field(extra, "levels")) is not None:
            known[time] = UploadRecord(levels, _field(extra, "verdicts") or {})
    now = _created(this)
    return {time: known.get(time) for time in sorted(times) if not now or time <= now}


def record_for_later(metadata: Path, levels: Mapping[str, LevelScore]) -> dict[str, Any]:
    """The `extra_data` in which `read_records` will find these `levels` and the earlier ones."""
    earlier = {time.isoformat(): each for time, each in read_records(metadata).items() if each}
    return {
        "version": VERSION,
        "levels": {name: level["score"] for name, level in levels.items()},
        "verdicts": {name: _verdict(level) for name, level in levels.items()},
        "earlier": {time: each.levels for time, each in earlier.items()},
        "earlier_verdicts": {time: each.verdicts for time, each in earlier.items()},
    }


def _verdict(level: LevelScore) -> str:
    if is_left_out(level):
        return _LEFT_OUT
    return _PASSED if level["passed"] else _NOT_PASSED


def _as_score(record: UploadRecord, present: Score) -> Score:
    """An earlier upload's score. Its tests are not recorded, so each level gets one for all."""
    levels: dict[str, LevelScore] = {}
    for name, level in present["levels"].items():
        points = record.levels.get(name, 0)
        verdict = record.verdicts.get(name, _PASSED if points else _LEFT_OUT)
        is_barred = verdict == _NOT_PASSED and points >= level["pass_mark"]
        whole = TestScore(
            id="earlier-upload",
            title="The checks of your earlier upload",
            outcome="passed" if points == level["max_score"] and not is_barred else "failed",
            score=points,
            max_score=level["max_score"],
            required=is_barred,
            file="",
            message="The details are with that upload, under Submission History.",
            hint="",
            code="",
            expected="",
            actual="",
            location=None,
            note="",
            exhibit="",
        )
        levels[name] = {
            **level,
            "status": "missing" if verdict == _LEFT_OUT else "graded",
            "tests": [] if verdict == _LEFT_OUT else [whole],
            "mends": [],
            "missing_files": [],
            "fix_first": None,
        }
    return with_totals({**present, "levels": levels}, {})


def _created(upload: Any) -> datetime | None:
    text = _field(upload, "created_at")
    return read_time(text) if text else None


def _read(metadata: Path) -> Any:
    """The file's content, or None where the autograder is tried without the file."""
    with suppress(OSError, ValueError):
        return json.loads(metadata.read_bytes())
    return None


def _due(record: Any) -> datetime | None:
    text = _field(record, "assignment", "due_date")
    return read_deadline(text) if text else None


def _field(record: Any, *keys: str) -> Any:
    """The value under these nested keys, or None if any of them is absent."""
    for key in keys:
        record = record.get(key) if isinstance(record, dict) else None
    return record
