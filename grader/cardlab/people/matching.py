"""Which row of a gradebook export belongs to which submission."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from cardlab.people.enrolment import Enrolled
from cardlab.people.model import Submitter
from cardlab.people.names import different_people, letters, plain_id, same_name
from cardlab.people.naming import Naming


@dataclass(frozen=True)
class Matches:
    rows: dict[str, Enrolled]  # by the student's key
    absent: list[Enrolled]  # rows that no submission fits
    strangers: list[str]  # submissions that no row fits
    doubtful: list[str]


def match(
    enrolled: Sequence[Enrolled], students: Sequence[Submitter], naming_of: Callable[[str], Naming]
) -> Matches:
    """Pairs each submission with its row. `naming_of` finds a platform by its name."""
    rows = _Rows(enrolled)
    fits = {
        student.key: rows.fitting(student, naming_of(student.person.platform))
        for student in students
    }
    claims = Counter(entry for found in fits.values() for entry in found)
    matches = Matches({}, [entry for entry in enrolled if entry not in claims], [], [])
    for student in students:
        found, who = fits[student.key], f"{student.name} ({student.key})"
        if not found:
            matches.strangers.append(who)
        elif len(found) == 1 and claims[found[0]] == 1:
            matches.rows[student.key] = found[0]
        else:
            lines = " or ".join(f"{entry.who} on line {entry.row.line}" for entry in found)
            matches.doubtful.append(f"{who} may be {lines}")
    return matches


class _Rows:
    def __init__(self, enrolled: Sequence[Enrolled]) -> None:
        self._platforms = set(enrolled[0].own_ids if enrolled else ())
        self._index: dict[tuple[str, str], list[Enrolled]] = defaultdict(list)
        for entry in enrolled:
            known = (("id", each) for each in entry.ids)
            for clue in (*entry.own_ids.items(), *known, ("name", letters(entry.name))):
                self._index[clue].append(entry)

    def fitting(self, student: Submitter, naming: Naming) -> list[Enrolled]:
        person = student.person
        if person.platform in self._platforms:
            found = self._index[person.platform, plain_id(person.id)]
            return [entry for entry in found if not naming.may_be_a_groups_id(student, entry)]
        vouched = () if naming.ids_are_private else (person.id, person.email)
        if found := self._with_id(vouched):
            return found
        # A readme can be copied or mistyped, so its ID counts only if the names do not disagree.
        alike = self._index["name", letters(student.name)]
        named = [entry for entry in alike if same_name(student.name, entry.name)]
        claimed = [
            entry
            for entry in self._with_id((student.readme_id, person.label))
            if not different_people(person.name or student.readme_name, entry.name)
        ]
        both = [entry for entry in named if entry in claimed]
        return both or (named if named and person.name else named + claimed)

    def _with_id(self, ids: Iterable[str]) -> list[Enrolled]:
        return list(dict.fromkeys(entry for id in ids for entry in self._index["id", plain_id(id)]))
