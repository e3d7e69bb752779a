"""Reading what version 1 of the results folder stored, as version 2 stores it."""

from collections.abc import Mapping, Sequence
from typing import Any

from cardlab.classroom.history import AttemptRecord, attempt_from
from cardlab.classroom.store import Store, attempt_id
from cardlab.people.model import Submitter


def upgraded_record(saved: dict[str, Any], store: Store) -> dict[str, Any]:
    """The record of the class, in JSON."""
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


def upgraded_history(
    saved: Sequence[Mapping[str, Any]], student: Submitter, store: Store
) -> list[AttemptRecord]:
    """Version 1 kept one time for an attempt, so the source of that time has to be inferred."""
    attempts = [attempt_from(each) for each in saved]
    if all("typed_time" in each for each in saved):
        return attempts
    had_a_sheet = any(store.folder.glob("[Tt]imes*"))
    in_download = {student.time, *(time for time, _ in student.other_times)}
    names = [each.id for each in attempts]
    history = []
    for each in attempts:
        # A typed time stands for the last second of its minute, and a worksheet's does too.
        may_be_typed = each.time and each.time.second == 59 and each.time not in in_download
        if student.time and not may_be_typed:
            history.append(each)
        elif student.time and names.count(each.id) > 1:
            continue  # Version 1 took a time that was typed and then withdrawn for an attempt.
        elif student.time or had_a_sheet:
            history.append(AttemptRecord(each.id, late=each.late, typed_time=each.time))
        else:
            history.append(AttemptRecord(each.id, late=each.late, worksheet_time=each.time))
    return history
