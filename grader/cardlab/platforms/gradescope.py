"""Gradescope, whose export says who is who in submission_metadata.yml."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any

from cardlab.errors import UnusableInput
from cardlab.people.enrolment import Enrolled
from cardlab.people.model import Part, Person
from cardlab.platforms.base import Platform
from cardlab.platforms.download import Download, Item

METADATA = "submission_metadata.yml"


class Gradescope(Platform):
    name = "gradescope"
    ids_are_student_ids = True
    own_files = (METADATA,)

    def parts(
        self, download: Download, items: list[Item], enrolled: Sequence[Enrolled] = ()
    ) -> Iterator[tuple[Item, Part]]:
        by_name = {item.name.casefold(): item for item in items}
        if METADATA not in by_name:
            return
        import yaml  # here, as no other platform needs it

        metadata = by_name[METADATA]
        text = "\n".join(_without_results(download.text(metadata.path).split("\n")))
        try:
            # The base loader leaves every value as text, so an ID keeps its leading zeros.
            records = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
            for name, record in records.items():
                item = by_name.get(name.casefold())
                earlier = tuple(filter(None, map(_time, _field(record, "history") or ())))
                for person in _people(name, record):
                    source = item.path if item else ""
                    part = Part(person, source, "", _time(record), name, earlier=earlier)
                    yield item or metadata, part
        except (yaml.YAMLError, AttributeError) as error:
            raise UnusableInput(f"{METADATA} is damaged; export the submissions again.") from error


def _without_results(lines: Iterable[str]) -> Iterator[str]:
    """Earlier autograder results are most of the file, and would fill the memory once parsed."""
    depth = None
    for line in lines:
        key = re.match(r"([ -]*)(:\w+|submission_\d+):", line)
        if key and (depth is None or len(key[1]) <= depth):
            depth = len(key[1]) if key[2] == ":results" else None
            yield key[0] if depth is not None else line
        elif depth is None:
            yield line


def _people(folder: str, record: Any) -> Iterator[Person]:
    for submitter in _field(record, "submitters") or [{}]:
        name, sid, email = (str(_field(submitter, key)) for key in ("name", "sid", "email"))
        yield Person(Gradescope.name, f"{name} {sid or email or folder}".strip(), name, sid, email)


def _time(record: Any) -> datetime | None:
    """Read a time like "2024-12-05 19:49:00.123456000 Z", which may have an offset or no zone."""
    text = re.sub(r"\.\d+| (?=[+-])", "", re.sub(" ?Z$", "+00:00", _field(record, "created_at")))
    with suppress(ValueError):
        return datetime.fromisoformat(text).astimezone()
    return None


def _field(record: Any, name: str) -> Any:
    return next((value for key, value in record.items() if key.lstrip(":").lower() == name), "")
