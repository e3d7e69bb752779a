"""From a download to its students, each with their latest attempt."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from cardlab.errors import UnusableInput
from cardlab.intake.read import ARCHIVE
from cardlab.kit.model import Kit
from cardlab.notice import Notice
from cardlab.people.enrolment import Enrolled
from cardlab.people.groups import with_members
from cardlab.people.model import Part, Person, Submitter
from cardlab.people.names import different_people, folder_key, plain_id
from cardlab.platforms.base import Platform
from cardlab.platforms.download import Download, Item
from cardlab.platforms.known import FOLDER, PLATFORMS, platform_named
from cardlab.text import some_of

# Beside the submissions, these are an instructor's lists and notes.
_DOCUMENTS = (".csv", ".tsv", ".xls", ".xlsx", ".html", ".txt", ".md", ".yml", ".json")


@dataclass(frozen=True)
class Roster:
    platform: str
    students: list[Submitter]
    ignored: list[str]  # files that are nobody's submission


def read_roster(
    download: Download,
    kit: Kit,
    platform: str | None = None,
    enrolled: Sequence[Enrolled] = (),
    known: Mapping[tuple[str, str], str] | None = None,
) -> Roster:
    """Finds the students in a download.

    `enrolled` is the gradebook's rows. `known` has the folder names that earlier runs gave, by
    platform and account.
    """
    items = _class_items(download, kit)
    best, found = _best_reading(download, items, platform, enrolled)
    claimed = {item for item, _ in found}
    others = [item for item in items if item not in claimed]
    parts = [part for _, part in found] + list(_plain_parts(_without_documents(others)))
    if not parts:
        raise UnusableInput(f"{download.path} holds no submissions; give the class's download.")
    people: dict[Person, list[Part]] = defaultdict(list)
    for part in with_members(parts, enrolled, best):
        people[part.person].append(part)
    keys = _keys(people, known or {})
    students = [_student(keys[who], parts, best) for who, parts in people.items()]
    ignored = (item.name for item in others if not _without_documents([item]))
    return Roster(best.name, students, [name for name in ignored if name not in best.own_files])


def _best_reading(
    download: Download, items: list[Item], named: str | None, enrolled: Sequence[Enrolled]
) -> tuple[Platform, list[tuple[Item, Part]]]:
    """The platform that is named, or else the one that recognises most, with what it recognises."""
    choices = (platform_named(named),) if named else PLATFORMS
    readings = [(each, list(each.parts(download, items, enrolled))) for each in choices]
    best, found = max(readings, key=lambda reading: len(reading[1]))
    if named:
        if not found and named != FOLDER.name:
            raise UnusableInput(f"{download.path} is not laid out as {named}'s; drop --platform.")
        return best, found
    # Where a name can fit by chance, at least half must fit for the platform to count.
    is_chance = not best.names_are_distinct and 2 * len(found) < len(_without_documents(items))
    return (best, found) if found and not is_chance else (FOLDER, [])


def with_doubts(students: Sequence[Submitter]) -> list[Submitter]:
    """The students, with a notice wherever a readme casts doubt on whose work it is."""
    holders, groups = defaultdict(list), defaultdict(list)
    for student in students:
        holders[plain_id(student.readme_id)].append(student)
        groups[student.hand_in].append(student.person)
    checked = []
    for student in students:
        person, claimed = student.person, plain_id(student.readme_id)
        group = groups[student.hand_in]
        # A group has one readme, whose author may be a member whom the download does not name.
        has_all_authors = len(group) > 1 or not person.group
        if all(_contradicts(student, each) for each in group) and has_all_authors:
            says = " ".join(filter(None, (student.readme_name, student.readme_id)))
            message = f"The readme says {says}, but the platform says {person.label}."
            student = student.noting("other-name", message)
        if claimed and (others := [s.key for s in holders[claimed] if s.person not in group]):
            message = f"The readme's ID is also in that of {some_of(others, 3)}."
            student = student.noting("shared-id", message)
        checked.append(student)
    return checked


def _contradicts(student: Submitter, person: Person) -> bool:
    sid = plain_id(person.id) if platform_named(person.platform).ids_are_student_ids else ""
    claimed = plain_id(student.readme_id)
    other_id = sid.isdigit() and claimed.isdigit() and sid != claimed
    return other_id or different_people(person.name, student.readme_name)


def _class_items(download: Download, kit: Kit) -> list[Item]:
    """What the download holds, below any folders that merely wrap it."""
    own = {*kit.assignments, *(file for level in kit.levels for file in level.files)}

    def is_one_submission(items: list[Item]) -> bool:
        others = [item for item in _without_documents(items) if item.name.casefold() not in own]
        count = sum(item.name.casefold() in own for item in items)
        if count and not is_a_platforms_download(items):
            # Notes, notebooks and helpers are not students.
            others = [item for item in others if may_be_a_submission(item)]
        return count >= max(len(others), 1)

    def may_be_a_submission(item: Item, depth: int = 3) -> bool:
        if item.name.casefold() in own or ARCHIVE.search(item.name):
            return True
        inside = download.items(item.path) if item.is_folder and depth else []
        return any(may_be_a_submission(each, depth - 1) for each in inside)

    def is_a_platforms_download(items: list[Item]) -> bool:
        has_folders = any(item.is_folder for item in items)
        possible = (each for each in PLATFORMS if not (has_folders and each.names_only_files))
        return any(list(each.parts(download, items)) for each in possible)

    outer = items = download.items("")
    if is_one_submission(items):
        raise UnusableInput(f"{download.path} is one submission; grade it with `grade PATH`.")
    while len(work := _without_documents(items)) < 2 and not is_a_platforms_download(items):
        if not work or not work[0].is_folder:
            return outer  # a class of one
        outer, items = items, download.items(work[0].path)
        if is_one_submission(items):
            return outer
    return items


def _without_documents(items: list[Item]) -> list[Item]:
    return [item for item in items if item.is_folder or not item.name.lower().endswith(_DOCUMENTS)]


def _plain_parts(items: list[Item]) -> Iterator[Part]:
    stems = Counter(item.stem for item in items)
    for item in items:
        label = item.stem if stems[item.stem] == 1 else item.name
        yield Part(Person(FOLDER.name, label), item.path, "" if item.is_folder else item.name)


def _keys(people: Collection[Person], known: Mapping[tuple[str, str], str]) -> dict[Person, str]:
    """Folder names that are safe on every system, and differ in more than letter case."""
    keys = {person: folder_key(person.label) for person in people}
    uses = Counter(keys.values())
    for person, key in keys.items():
        if uses[key] > 1 or key in ("", "con", "prn", "aux", "nul"):
            suffix = hashlib.sha256(ascii(person).encode()).hexdigest()[:8]
            keys[person] = f"{key or 'student'}-{suffix}"
    taken = set(keys.values())
    for person in people:  # A student whose name has changed keeps their folder.
        if (key := known.get((person.platform, person.account), "")) and key not in taken:
            keys[person] = key
            taken.add(key)
    return keys


def _student(key: str, parts: list[Part], platform: Platform) -> Submitter:
    last = max(parts, key=lambda part: (part.time.timestamp() if part.time else 0, part.attempt))
    replaced = [part for part in parts if part.attempt != last.attempt]
    handed_in = [part for part in parts if part.attempt == last.attempt and part.source]
    latest = {part.name: part for part in sorted(handed_in, key=lambda part: part.serial)}
    # Folders that hold a whole attempt have no name, and none replaces another.
    kept = [part for part in handed_in if not part.name or latest[part.name] is part]
    notices = platform.notices(kept)
    if len(kept) < len(handed_in):
        message = "Two files have one name, and only the later was graded."
        notices.append(Notice("file-twice", message, review=True))
    if replaced:
        count = len({part.attempt for part in parts})
        notices.append(Notice("resubmitted", f"The latest of {count} attempts was taken."))
    if replaced and not last.late and not all(part.time for part in parts):
        message = f"The attempts' dates could not be read; “{last.attempt}” was taken."
        notices.append(Notice("attempt-order", message, review=True))
    lost = sorted({part.name for part in replaced if part.source} - latest.keys())
    if lost and all(name.lower().endswith((".py", ".txt")) for name in latest):
        message = f"The latest attempt lacks {', '.join(filter(None, lost)) or 'files'}, "
        notices.append(Notice("partial-attempt", message + "handed in earlier.", review=True))
    other_times: list[tuple[datetime | None, bool]] = [(time, False) for time in last.earlier]
    other_attempts = defaultdict(list)
    for part in replaced:
        other_times.append((part.time, part.late))
        if part.source:
            other_attempts[part.attempt].append(part)
    return Submitter(
        key,
        last.person,
        tuple(kept),
        last.late,
        tuple(notices),
        time=last.time,
        other_times=tuple(other_times),
        other_attempts=tuple(map(tuple, other_attempts.values())),
    )
