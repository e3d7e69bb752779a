"""Reading who is who from the names that Canvas gives to files."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from cardlab.people.enrolment import Enrolled
from cardlab.people.model import Part, Person
from cardlab.people.names import same_name
from cardlab.platforms.download import Download, Item

_FILE = r"(?:(?P<serial>[1-9]\d*)_(?P<file>.+)|(?P<page>(?:text|link)\.html))"
_NUMBERED = re.compile(rf"(?P<late>late_)?(?P<id>[1-9]\d*)_{_FILE}", re.I)
_ANONYMOUS = re.compile(rf"(?P<late>LATE_|late_)?(?P<id>anon_[A-Za-z\d]{{5}})_{_FILE}")
# Canvas calls a file that is uploaded again card-1.py, and in the end card-<a UUID>.py.
_COPY_MARK = re.compile(r"-(\d+|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})(?=(\.tar)?\.\w+$)", re.I)


def read_canvas(
    download: Download, items: list[Item], enrolled: Sequence[Enrolled] = ()
) -> Iterator[tuple[Item, Part]]:
    found = {item: match for item in items if (match := _ANONYMOUS.fullmatch(item.name))}
    if len(found) <= len(named := _named(items, enrolled)) / 2 or all(
        _NUMBERED.match(item.name, 5)
        for item in found  # These are from a student called Anon.
    ):
        found = named
    if _is_coincidence(download, found):
        return
    for item, match in found.items():
        name, late = _name(match), bool(match["late"])
        person = Person("canvas", f"{name} {match['id']}".strip(), name, match["id"])
        file = _COPY_MARK.sub("", match["file"] or match["page"])
        # Canvas takes the first two numbers of an upload's name, and renames it to the student's
        # own file, so a page can go back only inside a zip, and only for a zip.
        reply_to = f"{re.sub(r'[^a-zA-Z]', '', name)}_{match['id']}_{match['serial']}_feedback.zip"
        yield (
            item,
            Part(
                person,
                item.path,
                file,
                attempt="late" if late else "",
                late=late,
                serial=int(match["serial"] or 0),
                reply_to=reply_to.lstrip("_") if file.lower().endswith(".zip") else "",
            ),
        )


def _named(items: list[Item], enrolled: Sequence[Enrolled]) -> dict[Item, re.Match[str]]:
    """A group may be called team_1 and a file 2025_notes.txt, so a name can be read two ways."""
    readings = {
        item: [
            match
            for start in re.finditer(r"^|(?<=_)", item.name)
            if (match := _NUMBERED.fullmatch(item.name, start.start()))
        ]
        for item in items
    }
    certain = {(_name(only[0]), only[0]["id"]) for only in readings.values() if len(only) == 1}
    names = {entry.own_ids.get("canvas"): entry.name for entry in enrolled}

    def likelihood(match: re.Match[str]) -> tuple[object, ...]:
        name, user = _name(match), match["id"]
        known = (name, user) in certain or same_name(name, names.get(user, ""))
        return bool(match["late"]), known, user in names, len(user) > 2, -match.start()

    return {item: max(matches, key=likelihood) for item, matches in readings.items() if matches}


def _name(match: re.Match[str]) -> str:
    return match.string[: match.start()].removesuffix("_")


def _is_coincidence(download: Download, found: dict[Item, re.Match[str]]) -> bool:
    """ann_2024_12_hw.zip and bo_2024_12_hw.zip have the shape, but Canvas's numbers differ."""
    ids = {match["id"] for match in found.values()}
    if 2 * len(ids) <= len(set(map(_name, found.values()))):
        return True
    zips = (match for item, match in found.items() if item.name.lower().endswith(".zip"))
    if len(ids) == 1 and len({_COPY_MARK.sub("", match["file"]) for match in zips}) > 1:
        return True  # cs_101_7_ann.zip and cs_101_8_bo.zip
    # The members of a group do share a file's number, and then they share its bytes too.
    files = defaultdict(list)
    for item, match in found.items():
        files[match["serial"] or item.name].append(item)
    versions = sum(
        len({hash(download.data(item.path) or item.path) for item in same}) if same[1:] else 1
        for same in files.values()
    )
    return 2 * len(files) <= versions
