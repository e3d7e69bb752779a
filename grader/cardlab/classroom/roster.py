"""From a download to its students, each with their latest attempt."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from cardlab.classroom.download import Download, Item
from cardlab.classroom.gradescope import METADATA
from cardlab.classroom.model import Part, Person, Submitter
from cardlab.classroom.names import different_people, plain_id, words
from cardlab.classroom.platforms import PLATFORMS
from cardlab.errors import UnusableInput
from cardlab.intake.model import some_of
from cardlab.kit.model import Kit
from cardlab.notice import Notice

# Beside the submissions, these are an instructor's lists and notes.
_PAPERWORK = (".csv", ".tsv", ".xls", ".xlsx", ".html", ".txt", ".md", ".yml", ".json")
_KEY_BYTES = 80


@dataclass(frozen=True)
class Roster:
    platform: str
    students: list[Submitter]
    ignored: list[str]  # files that are nobody's submission


def read_roster(
    download: Download, kit: Kit, platform: str | None = None, due: datetime | None = None
) -> Roster:
    items = _class_items(download, kit)
    readings = {
        name: list(read(download, items))
        for name, read in PLATFORMS.items()
        if platform in (None, name)
    }
    best = max(readings, key=lambda name: len(readings[name]), default="folder")
    found = readings.get(best, [])
    if platform not in (None, "folder") and not found:
        raise UnusableInput(f"{download.path} is not laid out as {platform}'s; drop --platform.")
    # Only Canvas's names can come about by chance, so only there must they be the rule.
    if not found or (not platform and best == "canvas" and 2 * len(found) < len(_work(items))):
        best, found = "folder", []
    claimed = {item for item, _ in found}
    others = [item for item in items if item not in claimed]
    parts = [part for _, part in found] + list(_plain_parts(_work(others)))
    if not parts:
        raise UnusableInput(f"{download.path} holds no submissions; give the class's download.")
    people: dict[Person, list[Part]] = defaultdict(list)
    for part in parts:
        people[part.person].append(part)
    keys = _keys(people)
    students = [_student(keys[person], parts, due) for person, parts in people.items()]
    ignored = (item.name for item in others if not _work([item]))
    return Roster(best, students, [name for name in ignored if name != METADATA])


def with_doubts(students: Sequence[Submitter]) -> list[Submitter]:
    """The students, with a notice wherever a readme casts doubt on whose work it is."""
    holders = defaultdict(list)
    for student in students:
        holders[plain_id(student.readme_id)].append(student)
    checked = []
    for student in students:
        person, claimed, notices = student.person, plain_id(student.readme_id), []
        group = [s.person for s in holders[claimed] if s.sources == student.sources]
        if all(_contradicts(student, member) for member in group):  # a group has one readme
            says = " ".join(filter(None, (student.readme_name, student.readme_id)))
            message = f"The readme says {says}, but the platform says {person.label}."
            notices.append(Notice("other-name", message, review=True))
        others = [s.key for s in holders[claimed] if s.sources != student.sources]
        if claimed and others:
            message = f"The readme's ID is also in that of {some_of(others, 3)}."
            notices.append(Notice("shared-id", message, review=True))
        checked.append(replace(student, notices=student.notices + tuple(notices)))
    return checked


def _contradicts(student: Submitter, person: Person) -> bool:
    # The other platforms' IDs are not the ones that students know.
    sid = plain_id(person.id) if person.platform == "gradescope" else ""
    claimed = plain_id(student.readme_id)
    other_id = sid.isdigit() and claimed.isdigit() and sid != claimed
    return other_id or different_people(person.name, student.readme_name)


def _class_items(download: Download, kit: Kit) -> list[Item]:
    """What the download holds, below any folders that merely wrap it."""
    own = {*kit.assignments, *(file for level in kit.levels for file in level.files)}

    def is_one_submission(items: list[Item]) -> bool:
        return 2 * sum(item.name.casefold() in own for item in items) >= max(len(_work(items)), 1)

    def is_platforms(items: list[Item]) -> bool:
        # These two list files, so a lone folder that has such a name only wraps them.
        flat = ("canvas", "blackboard") if any(item.is_folder for item in items) else ()
        return any(list(read(download, items)) for p, read in PLATFORMS.items() if p not in flat)

    outer = items = download.items("")
    if is_one_submission(items):
        raise UnusableInput(f"{download.path} is one submission; grade it with `grade PATH`.")
    while len(work := _work(items)) < 2 and not is_platforms(items):
        if not work or not work[0].is_folder:
            return outer  # a class of one
        outer, items = items, download.items(work[0].path)
        if is_one_submission(items):
            return outer
    return items


def _work(items: list[Item]) -> list[Item]:
    return [item for item in items if item.is_folder or not item.name.lower().endswith(_PAPERWORK)]


def _plain_parts(items: list[Item]) -> Iterator[Part]:
    stems = Counter(item.stem for item in items)
    for item in items:
        label = item.stem if stems[item.stem] == 1 else item.name
        yield Part(Person("folder", label), item.path, "" if item.is_folder else item.name)


def _keys(people: Collection[Person]) -> dict[Person, str]:
    """Folder names that are safe on every system, and differ in more than letter case."""
    keys = {
        person: "-".join(words(person.label)).encode()[:_KEY_BYTES].decode(errors="ignore")
        for person in people
    }
    uses = Counter(keys.values())
    for person, key in keys.items():
        if uses[key] > 1 or key in ("", "con", "prn", "aux", "nul"):
            suffix = hashlib.sha256(ascii(person).encode()).hexdigest()[:8]
            keys[person] = f"{key or 'student'}-{suffix}"
    return keys


def _student(key: str, parts: list[Part], due: datetime | None) -> Submitter:
    last = max(parts, key=lambda part: (part.time.timestamp() if part.time else 0, part.attempt))
    older = [part for part in parts if part.attempt != last.attempt]
    handed_in = [part for part in parts if part.attempt == last.attempt and part.source]
    latest = {part.name: part for part in sorted(handed_in, key=lambda part: part.serial)}
    # Folders that hold a whole attempt have no name, and none replaces another.
    kept = [part for part in handed_in if not part.name or latest[part.name] is part]
    late = last.late or _after(last.time, due)
    notices = []
    if len(kept) < len(handed_in):
        message = "Two files have one name, and only the later was graded."
        notices.append(Notice("file-twice", message, review=True))
    if older:
        count = len({part.attempt for part in parts})
        notices.append(Notice("resubmitted", f"The latest of {count} attempts was taken."))
    if older and not last.late and not all(part.time for part in parts):
        message = f"The attempts' dates could not be read; “{last.attempt}” was taken."
        notices.append(Notice("attempt-order", message, review=True))
    lost = sorted({part.name for part in older if part.source} - latest.keys())
    if lost and all(name.lower().endswith((".py", ".txt")) for name in latest):
        message = f"The latest attempt lacks {', '.join(filter(None, lost)) or 'files'}, "
        notices.append(Notice("partial-attempt", message + "handed in earlier.", review=True))
    times = [*last.earlier, *(part.time for part in older if not part.late)]
    if late and any(not _after(time, due) for time in times if due or last.late):
        message = "This late attempt replaced one that was on time."
        notices.append(Notice("late-replaced", message, review=True))
    return Submitter(key, last.person, tuple(kept), late, tuple(notices))


def _after(time: datetime | None, due: datetime | None) -> bool:
    if not time or not due:
        return False
    # A time without a zone is the course's own, like the deadline.
    return time > due.astimezone() if time.tzinfo else time > due.replace(tzinfo=None)
