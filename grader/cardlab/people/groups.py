"""Group work: from a submission in a group's name to the members whom the gradebook names."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from cardlab.people.enrolment import Enrolled
from cardlab.people.model import Part, Person
from cardlab.people.names import heading, plain_id, same_name
from cardlab.people.naming import Naming


def with_members(
    parts: Sequence[Part], enrolled: Sequence[Enrolled], naming: Naming
) -> Iterator[Part]:
    """The parts, with a copy for each member where a part is a group's."""
    by_group = defaultdict(list)
    by_id: dict[tuple[str, str], Enrolled] = {}
    for entry in enrolled:
        by_id |= dict.fromkeys(entry.own_ids.items(), entry)
        for group in entry.groups:
            by_group[group].append(entry)
    for part in parts:
        person, name = part.person, part.person.name or part.person.label
        own = by_id.get((person.platform, plain_id(person.id))) if person.id else None
        if own and (group := naming.group_in_name(person, own)):
            yield replace(part, person=replace(person, name=own.name, group=group))
            continue
        members = [] if own and same_name(name, own.name) else by_group[heading(name)]
        if not members and own and naming.is_a_group_with_id_of(person, own):
            members = [own]
        if members:
            yield from (replace(part, person=_member(person, entry)) for entry in members)
        elif naming.is_a_group(person):
            yield replace(part, person=replace(person, group=name))
        else:
            yield part


def _member(group: Person, entry: Enrolled) -> Person:
    own = entry.own_ids.get(group.platform)
    platform, id = (group.platform, own) if own else ("folder", min(entry.ids, default=""))
    label = f"{entry.name} {id}".strip()
    return Person(
        platform, label, entry.name, id, group=group.name or group.label, group_label=group.label
    )
