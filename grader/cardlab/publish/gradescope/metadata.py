"""What Gradescope's submission_metadata.json says about an upload and its assignment.

Gradescope lists the time of every earlier upload, but gives the result of only the latest one.
Each result therefore carries the level scores of all the uploads so far, in its `extra_data`.
"""

import json
import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

from cardlab.course.final import Timing
from cardlab.course.model import Course
from cardlab.course.times import read_deadline, read_time

# Each earlier upload's score for each level, by the upload's time. None means that it is not known.
History = dict[datetime, Mapping[str, float] | None]


def total_points(metadata: Path) -> float | None:
    """What the assignment is worth on Gradescope, if that has been set."""
    try:
        points = float(_field(_read(metadata), "assignment", "total_points"))
    except (ValueError, TypeError):
        return None
    return points if 0 < points < math.inf else None


def read_times(metadata: Path, course: Course) -> tuple[Course, Timing]:
    """The course, with Gradescope's due date if it has none, and the timing of this upload."""
    upload = _read(metadata)
    usual = _due(upload)
    # A user whose due date differs has an extension. A group gets its members' latest extension.
    extensions = [due for due in map(_due, _field(upload, "users") or ()) if due and due != usual]
    created = _field(upload, "created_at")
    timing = Timing(
        submitted=read_time(created) if created else None,
        extension=max(extensions, default=None),
        earlier=[(time, levels) for time, levels in read_history(metadata).items() if levels],
    )
    return replace(course, due=course.due or usual), timing


def read_history(metadata: Path) -> History:
    times = []
    known: History = {}
    for upload in _field(_read(metadata), "previous_submissions") or ():
        times.append(time := read_time(upload["submission_time"]))
        extra = _field(upload, "results", "extra_data")
        for earlier, levels in (_field(extra, "earlier") or {}).items():
            known.setdefault(datetime.fromisoformat(earlier), levels)
        if (levels := _field(extra, "levels")) is not None:
            known[time] = levels
    return {time: known.get(time) for time in times}


def for_later_uploads(metadata: Path, levels: Mapping[str, float]) -> dict[str, Any]:
    """The `extra_data` in which `read_history` will find these `levels` and the earlier ones."""
    history = read_history(metadata).items()
    earlier = {time.isoformat(): scores for time, scores in history if scores is not None}
    return {"levels": levels, "earlier": earlier}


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
