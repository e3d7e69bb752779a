"""The settings that a results folder keeps, so that a later run needs no flags."""

import os
from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from pathlib import Path
from typing import Any

from cardlab.classroom.store import Store
from cardlab.course.read import CourseFile

# Each option that is remembered, with what makes its value again from the JSON.
OPTIONS: dict[str, Callable[[Any], object]] = {
    "course": Path,
    "kit": Path,
    "level": list,
    "seed": int,
    "feedback": str,
    "strict": bool,
    "python": str,
    "require_isolation": bool,
    "platform": str,
    "due": datetime.fromisoformat,
    "gradebook_column": str,
    "gradebook_points": Decimal,
    "gradebook_key": str,
    "similar": bool,
    "past": lambda paths: list(map(Path, paths)),
}


class Remembered:
    """The constructor fills in the options that `args` lacks from the results folder."""

    def __init__(self, args: Namespace) -> None:
        store = Store(args.out)
        saved = store.recall_versioned("settings") or _from_scores(store)
        recalled: dict[str, Any] = {
            name: OPTIONS[name](value)
            for name, value in saved.get("options", {}).items()
            if getattr(args, name) is None and name.replace("_", "-") not in args.forget
        }
        for name in recalled.keys() & saved.get("nearby", {}):
            if (nearby := args.out / saved["nearby"][name]).exists():  # Both may have been moved.
                recalled[name] = _absolute(nearby)

        self.course: CourseFile | None = None
        self.notes = []
        if path := args.course or recalled.get("course"):
            is_gone = not args.course and not path.exists()
            self.course = CourseFile(_absolute(path), saved["course"] if is_gone else None)
            if is_gone:
                self.notes.append(f"{path} is gone, so the copy from the last run is used.")
        # A value that has changed in the course file replaces a remembered flag, being newer.
        says = {
            name: str(value)
            for name, value in (self.course.overridable if self.course else {}).items()
        }
        for name in says:
            if says[name] != saved.get("course_says", {}).get(name):
                recalled.pop(name, None)
        vars(args).update(recalled)
        if recalled:
            flags = " ".join(_as_flag(name, value) for name, value in recalled.items())
            self.notes.append(f"Remembered from earlier runs: {flags} (--forget NAME clears one).")

        options = {name: value for name in OPTIONS if (value := getattr(args, name)) is not None}
        paths = {name: _absolute(path) for name, path in options.items() if isinstance(path, Path)}
        if args.python and Path(args.python).name != args.python:
            options["python"] = _absolute(Path(args.python))
        self.to_save = {
            "options": options | paths,
            "nearby": _from_folder(paths, args.out),
            "course": self.course.text if self.course else None,
            "course_says": says,
        }


def _from_scores(store: Store) -> dict[str, Any]:
    """Version 0.1 kept no settings, but its scores show the seed and the levels."""
    for key in store.recall_versioned("last-run").get("marks", ()):
        if score := store.any_score(key):
            return {"options": {"seed": score["seed"], "level": list(score["levels"])}}
    return {}


def _absolute(path: Path) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100 (a virtual environment's Python is a link)


def _from_folder(paths: dict[str, Path], folder: Path) -> dict[str, str]:
    with suppress(ValueError):  # Windows has no path from one drive to another.
        return {name: os.path.relpath(path, folder) for name, path in paths.items()}
    return {}


def _as_flag(name: str, value: object) -> str:
    flag = ("--no-" if value is False else "--") + name.replace("_", "-")
    values = value if isinstance(value, list) else [value]
    return " ".join(flag if isinstance(each, bool) else f"{flag} {each}" for each in values)
