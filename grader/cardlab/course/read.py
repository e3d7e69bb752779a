"""Reading course.toml, with errors that give the line."""

import difflib
import re
from collections.abc import Callable, Collection, Mapping
from datetime import datetime
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any
from zoneinfo import available_timezones

import tomli

from cardlab.course.lateness import LatePolicy
from cardlab.course.model import ATTEMPTS, FINAL_COLUMN, QUIZ, Course, ReviewItem
from cardlab.course.times import read_deadline
from cardlab.errors import UnusableInput
from cardlab.kit.model import Kit
from cardlab.score.totals import exact_sum
from cardlab.settings import FEEDBACK
from cardlab.text import decode

VERSION = 1  # of the format. A file that states no version has version 1.

Reader = Callable[[Any], Any]  # A reader returns the value to use, or raises ValueError.


class CourseFile:
    """A course file is read in two steps, as it may name the kit that it is checked against.

    `flags` stands in for the command line's options, and `course(kit)` gives the rest.
    """

    def __init__(self, path: Path, text: str | None = None) -> None:
        self.path = path
        try:
            self.text = decode(path.read_bytes()) if text is None else text
            table = tomli.loads(self.text, parse_float=Decimal)
        except OSError as error:
            raise UnusableInput(
                f"{path} cannot be read ({error.strerror}); `grade course` writes a course file."
            ) from error
        except tomli.TOMLDecodeError as error:
            raise UnusableInput(
                f'{path} is not valid TOML: {error}. Save it as plain text, with text in "straight '
                'quotes", numbers like 2.5 and times like 2026-03-06T23:59:00.'
            ) from error
        # A later version may have settings that are unknown here, so the version is read first.
        self._read({"version": table.get("version", VERSION)}, _SETTINGS)
        self._values = self._read(table, _SETTINGS)

    @property
    def flags(self) -> dict[str, Any]:
        flags = {flag: self._values[key] for key, flag in _FLAGS.items() if key in self._values}
        if "kit" in flags:
            flags["kit"] = self.path.parent / Path(flags["kit"]).expanduser()
        return flags

    @property
    def overridable(self) -> dict[str, Any]:
        """The file's settings that a flag can also give, as typed and by the flag's name."""
        options = _FLAGS | {"due": "due"}
        return {options[key]: value for key, value in self._values.items() if key in options}

    def course(self, kit: Kit) -> Course:
        values, levels = self._values, [level.name for level in kit.levels]
        chosen = [
            self._read({"levels": name}, {"levels": partial(_one_of, levels)})["levels"]
            for name in values.get("levels", ())
        ]
        points = self._table("points", dict.fromkeys(levels, _number))
        if len(points) == len(levels) and not any(points.values()):
            raise self._refusal("", "points", "every level is worth 0; give one of them points")
        as_they_are = ("name", "timezone", "due", "attempt", "strict", "letters")
        items = tuple(self._item(*each) for each in values.get("review", {}).items())
        names = [*(chosen or levels), *(item.name for item in items)]
        quiz_points = self._quiz_points(names)
        with_columns = [*names, *([QUIZ] if quiz_points else []), FINAL_COLUMN]
        return Course(
            **{key: values[key] for key in as_they_are if key in values},
            deadlines=self._table("deadlines", dict.fromkeys(levels, _deadline)),
            points=points,
            late=LatePolicy(**self._table("late", _LATE)),
            items=items,
            levels=tuple(name for name in levels if name in chosen),
            gradebook_columns=self._gradebook_columns(with_columns),
            section_column=values.get("sections", ""),
            quiz_points=quiz_points,
        )

    def _quiz_points(self, names: Collection[str]) -> float:
        points = exact_sum([self._table("quiz", {"points": _number}).get("points", 0)])
        if points and _plain(QUIZ) in map(_plain, names):
            raise self._refusal("quiz", "points", f"a level or item is named {QUIZ}; rename it")
        return points

    def _gradebook_columns(self, names: Collection[str]) -> dict[str, str]:
        columns = self._table("gradebook_columns", dict.fromkeys(names, _title))
        owners: dict[str, str] = {}
        for name, title in columns.items():
            if (owner := owners.setdefault(_plain(title), name)) != name:
                problem = f"{owner} and {name} have the same column; give each its own"
                raise self._refusal("gradebook_columns", name, problem)
        return columns

    def _item(self, name: str, table: Any) -> ReviewItem:
        if not isinstance(table, dict):
            advice = "begin each line with its item's name, like Style.points = 10"
            raise self._refusal("review", name, advice)
        values = self._read(table, {"points": _number, "deductions": _section}, name)
        if "points" not in values:
            raise self._refusal("review", name, f"{name} has no points; give it some")
        typed = values.get("deductions", {})
        readers = dict.fromkeys(typed, partial(_number, most=values["points"]))
        deductions = {text: exact_sum([n]) for text, n in self._read(typed, readers, name).items()}
        return ReviewItem(name, exact_sum([values["points"]]), deductions)

    def _table(self, name: str, readers: Mapping[str, Reader]) -> dict[str, Any]:
        return self._read(self._values.get(name, {}), readers, name)

    def _read(
        self, table: Mapping[str, Any], readers: Mapping[str, Reader], section: str = ""
    ) -> dict[str, Any]:
        values, known = {}, {_plain(key): key for key in readers}
        for typed, value in table.items():
            key = known.get(_plain(typed))
            if not key:
                raise self._refusal(section, typed, _unknown(typed, readers, section))
            if key in values:
                raise self._refusal(section, typed, f"{key} is set twice; delete one of the lines")
            try:
                values[key] = readers[key](value)
            except ValueError as error:
                raise self._refusal(section, typed, f"{typed}: {error}") from error
        return values

    def _refusal(self, section: str, key: str, problem: str) -> UnusableInput:
        # The parser keeps no positions, so the key is looked for, from its section's start on.
        at = 0
        for name in filter(None, (section, key)):
            start = rf"^[^#\n]*?(?<![\w-]){re.escape(name)}[\"']?[ \t]*[]=.]"
            exact, loose = (re.compile(start, re.M | case) for case in (0, re.I))
            found = exact.search(self.text, at) or loose.search(self.text, at)
            at = found.start() if found else at
        line = self.text.count("\n", 0, at) + 1
        return UnusableInput(f"{self.path}, line {line}: {problem}.")


def _plain(key: str) -> str:
    return re.sub(r"[-_ ]", "", key.casefold())


def _unknown(key: str, known: Collection[str], section: str) -> str:
    if section and key.casefold() in _SETTINGS:
        return f"{key} does not belong in [{section}]; move it above the first line in brackets"
    if key.casefold() in _LATE:
        return f"{key} belongs in [late]; move it below that line"
    near = difflib.get_close_matches(key, known, n=1) or known
    return f"there is no setting {key!r}; use {', '.join(near)}"


def _of_type(kind: type, advice: str, value: Any) -> Any:
    if type(value) is not kind:
        raise ValueError(f"write {advice}")
    return value


_text = partial(_of_type, str, 'text in "quotes"')
_whole = partial(_of_type, int, "a whole number, without quotes")
_section = partial(_of_type, dict, "this name in [brackets], with its settings on the lines below")
_flag = partial(_of_type, bool, "true or false, without quotes")


def _version(value: Any) -> int:
    if _whole(value) > VERSION:
        raise ValueError("this file is for a later cardlab; upgrade to use it")
    return VERSION


def _title(value: Any) -> str:
    if not (title := str(_text(value)).strip()):
        raise ValueError("write the title of a column of your gradebook")
    return title


def _number(value: Any, most: int | Decimal = 100_000) -> Decimal:
    if type(value) not in (int, Decimal) or Decimal(value).is_nan() or not 0 <= value <= most:
        raise ValueError(f"write a number from 0 to {most:,}, without quotes")
    return Decimal(value)


def _count(value: Any) -> int:
    return int(_number(_whole(value)))


def _one_of(choices: Collection[str], value: Any) -> str:
    for choice in choices:
        if _plain(choice) == _plain(_text(value)):
            return choice
    raise ValueError(f"{value!r} is not known; choose from {', '.join(choices)}")


def _names(value: Any) -> list[str]:
    return [_text(name) for name in (value if isinstance(value, list) else [value])]


def _timezone(value: Any) -> str:
    zones = {_plain(zone): zone for zone in available_timezones()}
    zone = zones.get(_plain(_text(value)), "")
    # EST and the like never change to summer time, which is rarely what is meant.
    if "/" not in zone and zone != "UTC":
        raise ValueError(f'{value!r} is not a time zone; write one like "America/Chicago"')
    return zone


def _deadline(value: Any) -> datetime:
    if isinstance(value, dict):
        raise ValueError("write one time here, and each level's own under [deadlines]")
    return read_deadline(str(value))


_SETTINGS: dict[str, Reader] = {
    "version": _version,
    "name": _text,
    "timezone": _timezone,
    "due": _deadline,
    "attempt": partial(_one_of, ATTEMPTS),
    "kit": _text,
    "seed": _whole,
    "levels": _names,
    "feedback": partial(_one_of, FEEDBACK),
    "strict": _flag,
    "letters": _flag,
    "sections": _title,
    "gradebook_columns": _section,
    "points": _section,
    "deadlines": _section,
    "late": _section,
    "review": _section,
    "quiz": _section,
}
_LATE: dict[str, Reader] = {
    "percent_per_day": partial(_number, most=100),
    "grace_minutes": _count,
    "max_days": _count,
}
_FLAGS = {
    "kit": "kit",
    "seed": "seed",
    "levels": "level",
    "feedback": "feedback",
    "strict": "strict",
}
