"""What grading leaves in the results folder for writing up: who handed in what, and when."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from datetime import datetime
from typing import Any

from cardlab.classroom.store import Store, digest
from cardlab.notice import Notice
from cardlab.people.model import Part, Person, Submitter
from cardlab.people.names import folder_key


@dataclass(frozen=True)
class AttemptRecord:
    id: str  # the start of the submission's digest
    time: datetime | None = None
    late: bool = False  # as the platform says


@dataclass(frozen=True)
class HandIn:
    student: Submitter
    basis: str = ""  # a digest of the latest attempt and the terms, which a stored score must match
    problem: str = ""  # why the latest attempt cannot be graded
    fault: str = ""  # how the grader failed
    older: tuple[AttemptRecord, ...] = ()  # the download's other attempts, if they were graded


@dataclass(frozen=True)
class ClassRecord:
    title: str
    platform: str
    ignored: list[str]  # files that are nobody's submission
    terms: Mapping[str, str]  # the kit, seed and other settings that the scores depend on
    has_earlier_attempts: bool  # whether earlier attempts were graded on these terms too
    hand_ins: dict[str, HandIn] = field(default_factory=dict)  # by key, in order of name

    @property
    def leaders(self) -> dict[str, str]:
        """Each student's key, with that of the first member of their group, or else their own."""
        first: dict[object, str] = {}
        return {
            key: first.setdefault((each.basis, each.student.hand_in), key)
            for key, each in self.hand_ins.items()
        }

    @property
    def former_groups(self) -> dict[str, str]:
        """The key that each group had before the gradebook named its members, with a member's."""
        labels = {each.student.person.group_label: key for key, each in self.hand_ins.items()}
        former = {folder_key(label): key for label, key in labels.items() if label}
        return {group: key for group, key in former.items() if group not in self.hand_ins}


def terms_digest(terms: Mapping[str, str]) -> str:
    return digest(sorted(terms.items()))


def save_record(store: Store, record: ClassRecord) -> None:
    store.remember_versioned("class", asdict(record))


def load_record(store: Store) -> ClassRecord | None:
    if not (saved := store.recall_versioned("class")):
        return None
    hand_ins = {key: _hand_in(**each) for key, each in saved["hand_ins"].items()}
    return ClassRecord(**saved | {"hand_ins": hand_ins})


def known_keys(store: Store) -> dict[tuple[str, str], str]:
    """The folders that students have had, by platform and account."""
    if record := load_record(store):
        people = {key: each.student.person for key, each in record.hand_ins.items()}
        return {(who.platform, who.account): key for key, who in people.items() if who.account}
    # Version 0.1 kept no record. A Canvas or Moodle student's folder ends with their number.
    known: dict[tuple[str, str], str] = {}
    for key in store.keys():  # noqa: SIM118
        with suppress(OSError, ValueError):
            number = json.loads((store.place(key) / "score.json").read_bytes())["student"]["id"]
            if key.endswith(f"-{number}"):
                known |= {("canvas", number): key, ("moodle", number): key}
    return known


def attempt_from(saved: Mapping[str, Any]) -> AttemptRecord:
    return AttemptRecord(saved["id"], _time(saved["time"]), saved["late"])


def _hand_in(student: dict[str, Any], older: list[Any], **rest: str) -> HandIn:
    person = Person(**student["person"])
    parts = (
        Part(**part | {"person": person, "time": _time(part["time"]), "earlier": ()})
        for part in student["parts"]
    )
    student |= {
        "person": person,
        "parts": tuple(parts),
        "notices": tuple(Notice(**notice) for notice in student["notices"]),
        "time": _time(student["time"]),
        "earlier": tuple((_time(time), late) for time, late in student["earlier"]),
        "older": (),
    }
    return HandIn(Submitter(**student), older=tuple(map(attempt_from, older)), **rest)


def _time(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None
