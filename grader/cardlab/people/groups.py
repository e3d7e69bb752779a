"""Group work: from a submission in a group's name to the members whom the gradebook names."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from cardlab.people.enrolment import Enrolled
from cardlab.people.model import Part, Person
from cardlab.people.names import different_people, heading, plain_id, same_name


def with_members(parts: Sequence[Part], enrolled: Sequence[Enrolled]) -> Iterator[Part]:
    """The parts, with a copy for each member where a part is a group's."""
    by_group = defaultdict(list)
    by_id: dict[tuple[str, str], Enrolled] = {}
    for entry in enrolled:
        by_id |= dict.fromkeys(entry.own_ids.items(), entry)
        for group in entry.groups:
            by_group[group].append(entry)
    for part in parts:
        person, name = part.person, part.person.name or part.person.label
        own = by_id.get((person.platform, plain_id(person.id)))
        if own and (group := _group_before_name(person, own)):
            yield replace(part, person=replace(person, name=own.name, group=group))
            continue
        members = [] if own and same_name(name, own.name) else by_group[heading(name)]
        # Canvas names a group's file after the group, but numbers it after one member.
        if not members and own and person.platform == "canvas" and _is_a_group(person, own):
            members = [own]
        if members:
            yield from (replace(part, person=_member(person, entry)) for entry in members)
        elif _is_a_group(person, None):
            yield replace(part, person=replace(person, group=name))
        else:
            yield part


def _group_before_name(person: Person, entry: Enrolled) -> str:
    """Some versions of Moodle give each member a copy of the work, named "Group-Member"."""
    for dash in re.finditer("-", person.name if person.platform == "moodle" else ""):
        group, member = person.name[: dash.start()], person.name[dash.end() :]
        if heading(group) in entry.groups and same_name(member, entry.name):
            return group
    return ""


def _is_a_group(person: Person, numbered: Enrolled | None) -> bool:
    if numbered and different_people(person.name, numbered.name):
        return True
    return bool(re.match(r"(team|group)(?![a-z])", person.name, re.I)) or (
        person.platform == "canvas" and bool(re.search(r"_\d+$", person.name))
    )


def _member(group: Person, entry: Enrolled) -> Person:
    own = entry.own_ids.get(group.platform)
    platform, id = (group.platform, own) if own else ("folder", min(entry.ids, default=""))
    label = f"{entry.name} {id}".strip()
    return Person(
        platform, label, entry.name, id, group=group.name or group.label, group_label=group.label
    )
