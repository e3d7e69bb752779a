"""Whose marks have moved since the last run that ended, and why."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict

from cardlab.classroom.results import Result, moves
from cardlab.classroom.store import Store, digest
from cardlab.course.model import Course


class Changes:
    """Compares this run with the last one.

    `causes` holds, by student's key, the inputs to that student's marks, such as an extension.
    """

    def __init__(
        self,
        store: Store,
        results: Sequence[Result],
        settings: Mapping[str, str],
        causes: Mapping[str, Mapping[str, str]],
    ) -> None:
        last, marks = store.recall_versioned("last-run"), {r.student.key: r.marks for r in results}
        state = digest(marks, settings, causes)
        self.any = state != last.get("state")
        self.settings = _differences(last.get("settings", {}), settings)
        moved = {} if self.any else last["moved"]  # A run with no change keeps the old list.
        for result, how in moves(results, last.get("marks", {})):
            key = result.student.key
            own = last.get("causes", {}).get(key, {})
            why = [name for name, value in causes[key].items() if own.get(name, value) != value]
            why += self.settings
            moved[key] = f"{how} ({'; '.join(why)})" if why else how
        self.moved = [
            (each, moved[each.student.key]) for each in results if each.student.key in moved
        ]
        self._store = store
        self._run = {
            "state": state,
            "marks": marks,
            "moved": moved,
            "settings": settings,
            "causes": causes,
        }

    def save(self) -> None:
        """Call this last, so that an interrupted run's moves are still listed by the next."""
        self._store.remember_versioned("last-run", self._run)


def settings_in_words(settings: Mapping[str, str], course: Course) -> dict[str, str]:
    """Every setting that can move a mark."""
    levels = settings["levels"].split()
    return {
        **settings,
        "kit": settings["kit"][:12],
        "Python": settings["Python"].partition(" ")[0],
        "timezone": course.timezone,
        "due": course.written(course.due) if course.due else "",
        "attempt": course.attempt,
        **{f"deadline of {name}": course.written(due) for name, due in course.deadlines.items()},
        **{f"points of {name}": str(course.worth(name)) for name in levels},
        **{name: str(value) for name, value in asdict(course.late).items() if value is not None},
    }


def _differences(old: Mapping[str, str], new: Mapping[str, str]) -> list[str]:
    return [
        f"{name} changed from {old.get(name) or 'none'} to {new.get(name) or 'none'}"
        for name in {**old, **new}
        if old and old.get(name) != new.get(name)
    ]
