"""Who will see each file of a platform's bulk upload of feedback."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from cardlab.people.model import Submitter
from cardlab.people.names import different_people
from cardlab.platforms.base import PAGE, Platform


@dataclass(frozen=True)
class Delivery:
    name: str  # in the upload; empty if the upload has no place for it
    readers: tuple[Submitter, ...]
    has_unknown_readers: bool = False  # whether it may go to a group of unknown members


def deliveries(platform: Platform, students: Sequence[Submitter]) -> list[Delivery]:
    if not platform.feedback_step:
        return [Delivery(f"{student.key}/{PAGE}", (student,)) for student in students]
    found = []
    for readers in _audiences(platform, students):
        names = [part.reply_to for each in readers for part in each.parts if part.reply_to]
        is_unknown = len(readers) == 1 and _may_stand_for_a_group(readers[0])
        found.append(Delivery(next(iter(names), ""), tuple(readers), is_unknown))
    return found


def _may_stand_for_a_group(student: Submitter) -> bool:
    person = student.person
    if person.group:  # Some platforms give each member a folder under their own name.
        return bool(person.group_label) or person.group == person.name
    # Without the gradebook, the only sign of a group may be that the readme has another name.
    return different_people(person.name, student.readme_name)


def _audiences(platform: Platform, students: Sequence[Submitter]) -> list[list[Submitter]]:
    """The students in sets, such that any two who would see one file are in the same set."""
    audiences: list[tuple[set[Hashable], list[Submitter]]] = []
    for student in students:
        places, readers = {platform.readers(part) for part in student.parts}, [student]
        for other in [each for each in audiences if not places.isdisjoint(each[0])]:
            audiences.remove(other)
            places, readers = places | other[0], other[1] + readers
        audiences.append((places, readers))
    return [readers for _, readers in audiences]
