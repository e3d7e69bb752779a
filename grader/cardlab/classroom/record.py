"""What grading leaves in the results folder for writing up: who handed in what, and when."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Any

from cardlab.classroom.store import Store, attempt_id, digest
from cardlab.course.history import AttemptRecord, attempt_from, time_from
from cardlab.notice import Notice
from cardlab.people.model import Part, Person, Submitter
from cardlab.people.names import folder_key
from cardlab.platforms.known import PLATFORMS


@dataclass(frozen=True)
class HandIn:
    """A student's work in the download, as the platform gave it."""

    student: Submitter
    cache_key: str = ""  # a digest of the work and the settings, which a stored score must match
    problem: str = ""  # why the work cannot be graded
    fault: str = ""  # how the grader failed
    other_attempts: tuple[AttemptRecord, ...] = ()  # that the download holds
    attempt_id: str = ""  # empty if the work cannot be read


@dataclass(frozen=True)
class ClassRecord:
    title: str
    platform: str
    ignored: list[str]  # files that are nobody's submission
    settings: Mapping[str, str]  # the kit, the seed and all else that the scores depend on
    lists_other_attempts: bool = True  # Version 1 listed them only if they were graded.
    hand_ins: dict[str, HandIn] = field(default_factory=dict)  # by key, in order of name
    grading_ended: bool = True
    is_upgraded: bool = False  # An earlier release gave these scores.

    @property
    def leaders(self) -> dict[str, str]:
        """Each student's key, with that of the first member of their group, or else their own."""
        first: dict[object, str] = {}
        return {
            key: first.setdefault((each.cache_key, each.student.hand_in), key)
            for key, each in self.hand_ins.items()
        }

    @property
    def former_groups(self) -> dict[str, str]:
        """The key that each group had before the gradebook named its members, with a member's."""
        labels = {each.student.person.group_label: key for key, each in self.hand_ins.items()}
        former = {folder_key(label): key for label, key in labels.items() if label}
        return {group: key for group, key in former.items() if group not in self.hand_ins}


def settings_digest(settings: Mapping[str, str]) -> str:
    return digest(sorted(settings.items()))


def save_record(store: Store, record: ClassRecord) -> None:
    store.remember_versioned("class", asdict(record))


def load_record(store: Store) -> ClassRecord | None:
    if not (saved := store.recall_versioned("class")):
        return None
    saved = _upgraded(saved, store)
    saved["hand_ins"] = {key: _hand_in(**each) for key, each in saved["hand_ins"].items()}
    return ClassRecord(**saved)


def known_keys(store: Store) -> dict[tuple[str, str], str]:
    """The folders that students have had, by platform and account."""
    if record := load_record(store):
        people = {key: each.student.person for key, each in record.hand_ins.items()}
        return {(who.platform, who.account): key for key, who in people.items() if who.account}
    # Version 0.1 kept no record. Where a platform numbers students, folders end with the number.
    known: dict[tuple[str, str], str] = {}
    for key in store.keys():  # noqa: SIM118
        with suppress(OSError, ValueError):
            number = json.loads((store.place(key) / "score.json").read_bytes())["student"]["id"]
            if key.endswith(f"-{number}"):
                known |= {(each.name, number): key for each in PLATFORMS if each.ids_are_private}
    return known


def _hand_in(student: dict[str, Any], other_attempts: list[Any], **rest: str) -> HandIn:
    person = Person(**student["person"])
    parts = (
        Part(**part | {"person": person, "time": time_from(part["time"]), "earlier": ()})
        for part in student["parts"]
    )
    student |= {
        "person": person,
        "parts": tuple(parts),
        "notices": tuple(Notice(**notice) for notice in student["notices"]),
        "time": time_from(student["time"]),
        "other_times": tuple((time_from(time), late) for time, late in student["other_times"]),
        "other_attempts": (),
    }
    return HandIn(
        Submitter(**student), other_attempts=tuple(map(attempt_from, other_attempts)), **rest
    )


def _upgraded(saved: dict[str, Any], store: Store) -> dict[str, Any]:
    """A record that version 1 of the results folder saved, as version 2 saves it."""
    if "terms" not in saved:
        return saved
    saved["is_upgraded"] = True
    saved["settings"] = saved.pop("terms")
    saved["lists_other_attempts"] = saved.pop("has_earlier_attempts")
    for key, hand_in in saved["hand_ins"].items():
        hand_in["cache_key"] = hand_in.pop("basis")
        hand_in["other_attempts"] = hand_in.pop("older")
        student = hand_in["student"]
        student["other_times"] = student.pop("earlier")
        student["other_attempts"] = student.pop("older")
        score = store.score(key, hand_in["cache_key"])
        hand_in["attempt_id"] = attempt_id(score) if score else ""
    return saved
