"""A kit's own causes of failures: levels/common/causes.toml."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from pathlib import Path
from string import Template

from cardlab.errors import UnusableInput
from cardlab.kit.tables import read_toml, settings
from cardlab.runtime.diagnosis import SCOPES, Cause

VERSION = 1
_OPTIONAL = {"assignment": "", **Cause._field_defaults}
_COLUMNS = {"title": str, "say": str} | {name: type(value) for name, value in _OPTIONAL.items()}


def read_causes(path: Path, assignments: Collection[str]) -> dict[str, tuple[Cause, ...]]:
    """The rows that apply to each assignment. A kit need not have the file."""
    tables = read_toml(path) if path.exists() else {"version": VERSION}
    rows: object = tables.pop("cause", [])
    if settings(tables, str(path), {"version": int})["version"] != VERSION:
        raise UnusableInput(f"{path}: this cardlab reads only version {VERSION}; upgrade cardlab.")
    if not isinstance(rows, list):
        raise UnusableInput(f"{path}: start each row with [[cause]], in double brackets.")
    causes: dict[str, tuple[Cause, ...]] = dict.fromkeys(assignments, ())
    for number, row in enumerate(rows, start=1):
        where = f"{path}, cause {number}"
        values = settings(row, where, _COLUMNS, **_OPTIONAL)
        wanted = values.pop("assignment").replace(",", " ").split() or assignments
        # A name like none of the kit's is left from levels that were deleted, and does no harm.
        for name in wanted:
            if name not in assignments and get_close_matches(name.lower(), assignments):
                raise UnusableInput(f"{where}: no assignment is {name!r}; use {', '.join(causes)}.")
        cause = Cause(**values)
        _check(cause, where)
        for name in causes.keys() & wanted:
            causes[name] += (cause,)
    return causes


def _check(cause: Cause, where: str) -> None:
    if not (cause.title and cause.say):
        raise UnusableInput(f"{where} has an empty 'title' or 'say'; write both.")
    if not (cause.symptom or cause.code):
        raise UnusableInput(f"{where} would fit every failure; give it a 'symptom' or a 'code'.")
    if cause.within not in SCOPES:
        raise UnusableInput(f"{where}: 'within' is {cause.within!r}; use {', '.join(SCOPES)}.")
    known = {"where"} if cause.code else set()
    for column in ("function", "symptom", "code", "unless", "say"):
        text = getattr(cause, column)
        if unknown := set(re.findall(r"(?<![\\$])\$\{?([A-Za-z_]\w*)", text)) - known:
            name = min(unknown)
            raise UnusableInput(
                f"{where}: {column!r} uses ${name}, which no earlier pattern gives; "
                f"add a group (?P<{name}>...), or correct the name."
            )
        if column != "say":
            try:
                pattern = re.compile(Template(text).safe_substitute(dict.fromkeys(known, "x")))
            except re.error as error:
                message = f"{where}: {column!r} is not a valid pattern ({error}); correct it."
                raise UnusableInput(message) from error
            if column in ("symptom", "code"):
                known.update(pattern.groupindex)
