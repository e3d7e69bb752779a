"""When an upload came in and when it was due, from Gradescope's submission_metadata.json."""

import json
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

from cardlab.course.final import Timing
from cardlab.course.model import Course
from cardlab.course.times import read_deadline, read_time


def read_times(path: Path, course: Course) -> tuple[Course, Timing]:
    """The course takes Gradescope's deadline if it has none. A group has its latest extension."""
    metadata = None
    with suppress(OSError, ValueError):
        metadata = json.loads(path.read_bytes())
    usual = _due(metadata)
    own = [due for user in _at(metadata, "users") or () if (due := _due(user)) and due != usual]
    earlier = [
        (read_time(attempt["submission_time"]), levels)
        for attempt in _at(metadata, "previous_submissions") or ()
        if (levels := _at(attempt, "results", "extra_data", "levels"))
    ]
    created = _at(metadata, "created_at")
    timing = Timing(read_time(created) if created else None, max(own, default=None), earlier)
    return replace(course, due=course.due or usual), timing


def _due(record: Any) -> datetime | None:
    text = _at(record, "assignment", "due_date")
    return read_deadline(text) if text else None


def _at(record: Any, *keys: str) -> Any:
    for key in keys:
        record = record.get(key) if isinstance(record, dict) else None
    return record
