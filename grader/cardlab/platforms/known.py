"""Reading who is who from the names that each platform gives to files."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime

from cardlab.people.model import Part, Person
from cardlab.people.names import words
from cardlab.platforms.canvas import read_canvas
from cardlab.platforms.download import Download, Item
from cardlab.platforms.gradescope import read_gradescope

PAGE = "feedback.html"
_MOODLE = re.compile(r"(?P<name>.*?)_?(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)", re.I)
_BLACKBOARD = re.compile(  # the word before the time is "attempt", in the site's language
    r"(?P<stem>(?P<head>.+?_.+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5}))(?:_(?P<file>.+)|\.txt)?",
    re.I,
)
_BRIGHTSPACE = re.compile(
    r"(?P<number>\d+-\d+) - (?P<name>.+?) - (?P<time>(?:(?! - ).)*\d{4}.*?)(?: ?- (?P<file>.+))?"
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


def _moodle(_: Download, items: list[Item]) -> Iterator[tuple[Item, Part]]:
    found = _matching(_MOODLE, items)
    names, ids = ({match[group] for _, match in found} for group in ("name", "id"))
    # When marking is anonymous, everyone has the site's word for a participant as their name.
    one_word = len(names) == 1 < len(ids) and len(words(min(names))) == 1
    for item, match in found:
        name = match["name"].replace("_", " ")
        anonymous = one_word or re.fullmatch(r"participant[ \d]*", name, re.I)
        person = Person(
            "moodle", f"{name} {match['id']}".strip(), "" if anonymous else name, match["id"]
        )
        reply_to = f"{name}_{match['id']}_assignsubmission_file/{PAGE}"
        yield item, Part(person, item.path, match["file"], reply_to=reply_to)


def _blackboard(download: Download, items: list[Item]) -> Iterator[tuple[Item, Part]]:
    found = _matching(_BLACKBOARD, items)
    title = os.path.commonprefix([match["head"] for _, match in found]).rpartition("_")[0]
    people: dict[str, Person] = {}
    originals: dict[str, str] = {}
    for item, match in found:
        if not match["file"] and not item.is_folder:
            receipt = download.text(item.path)
            who = re.match(r".*?: *(.*) \((.+)\) *$", receipt, re.M)
            if who and match["head"].endswith(f"_{who[2]}"):
                people[match["head"]] = Person("blackboard", who[2], who[1], who[2])
            pairs = re.findall(r"^\t.*?: (.+)\n\t.*?: (.+)$", receipt, re.M)
            originals |= {saved.strip(): original.strip() for original, saved in pairs}
    # With usernames such as lab_ann and lab_bo, only a receipt shows where the title ends.
    title = next((head[: -len(who.id) - 1] for head, who in people.items()), title)
    for item, match in found:
        user = match["head"].removeprefix(f"{title}_")
        person = people.get(match["head"]) or Person("blackboard", user, id=user)
        source = item.path if match["file"] or item.is_folder else ""
        file = originals.get(item.name) or match["file"] or ""
        time = None
        with suppress(ValueError):
            time = datetime.strptime(match["time"], "%Y-%m-%d-%H-%M-%S")
        yield item, Part(person, source, file, time, match["time"])


def _brightspace(_: Download, items: list[Item]) -> Iterator[tuple[Item, Part]]:
    found = _matching(_BRIGHTSPACE, items)
    # Some sites put a username before every name, and a name seldom begins as a username does.
    firsts = {match["name"].partition(" ")[0] for _, match in found}
    with_usernames = len(firsts) == len({match["number"] for _, match in found}) and all(
        re.search(r"\d", first) or (first.islower() and len(firsts) > 1) for first in firsts
    )
    for item, match in found:
        number, shown, when = match["number"], match["name"], match["time"].strip()
        user, _space, name = shown.partition(" ") if with_usernames else ("", "", shown)
        person = Person("brightspace", f"{shown} {number}", name, user, number=number)
        time, reply_to = _brightspace_time(when), f"{number} - {shown} - {when}/{PAGE}"
        yield item, Part(person, item.path, match["file"] or "", time, when, reply_to=reply_to)


def _brightspace_time(text: str) -> datetime | None:
    """Read "Dec 5, 2024 149 PM" or "05 December 2024 13_49". Other languages give None."""
    found = re.fullmatch(
        r"(\d*) ?([a-z]{3})[a-z]* ?(\d*),? (\d{4}),? (\d\d?)\D?(\d\d) ?(?:([ap])m)?",
        " ".join(text.casefold().replace(".", "").split()),
    )
    if not found:
        return None
    before, month, after, year, hour, minute, half = found.groups()
    hours = int(hour) % 12 + 12 * (half == "p") if half else int(hour)
    with suppress(ValueError):
        day = int(before or after)
        return datetime(int(year), _MONTHS.index(month) + 1, day, hours, int(minute))
    return None


def _matching(pattern: re.Pattern[str], items: list[Item]) -> list[tuple[Item, re.Match[str]]]:
    return [(item, match) for item in items if (match := pattern.fullmatch(item.name))]


# Each yields the parts that it recognises. Canvas, whose names are the least distinct, is last.
PLATFORMS: dict[str, Callable[[Download, list[Item]], Iterator[tuple[Item, Part]]]] = {
    "gradescope": read_gradescope,
    "moodle": _moodle,
    "blackboard": _blackboard,
    "brightspace": _brightspace,
    "canvas": read_canvas,
}
