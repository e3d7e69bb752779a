"""Telling several students' work from one student's several attempts."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from os.path import commonprefix

from cardlab.errors import UnusableInput
from cardlab.kit.model import Kit
from cardlab.runtime.readme import Author
from cardlab.stage.attempts import FRESH, STALE, WorkFolder
from cardlab.stage.names import folder_of, lineage, platform_student, words_of
from cardlab.text import some_of

MOST_PLACES = 30  # folders that hold one assignment
_IMPERSONAL = {
    *("attempt", "try", "version", "v", "second", "third", "last", "of", "my", "work", "done"),
    *("hw", "homework", "assignment", "project", "lab", "level", "part", "submission", "solution"),
    *("src", "code", "test", "tests", "main", "master", "files", "folder", "python"),
    *("zip", "tgz", "tar", "gz", *STALE, *FRESH),
}
_NUMBERED = {"student", "group", "team", "user", "sample", "s"}


def refuse_several_students(
    name: str, places: Sequence[WorkFolder], readmes: Mapping[str, Author], kit: Kit
) -> None:
    """Raises if these folders, which hold one assignment, seem to be different students'."""
    paths = [version.path for place in places for file in place.files.values() for version in file]
    senders = {platform_student(path): path for path in paths}
    senders.pop(None, None)
    if len(senders) > 1:
        evidence = list(senders.values())
    elif len(places) > MOST_PLACES or (not senders and _strangers(places, readmes, kit)):
        evidence = [place.folder or "the top folder" for place in places]
    else:
        return
    raise UnusableInput(
        f"{name} seems to hold the work of several students ({some_of(evidence, 3)}); "
        "grade it with `grade class`, or hand in one attempt alone."
    )


def _strangers(places: Sequence[WorkFolder], readmes: Mapping[str, Author], kit: Kit) -> bool:
    named = {folder_of(path): who for path, who in readmes.items() if who != Author()}
    titles = " ".join([*kit.assignments, *(level.name for level in kit.levels)])
    impersonal = _IMPERSONAL.union(words_of(titles))
    for one, other in combinations(places, 2):
        first, second = (
            next((named[folder] for folder in lineage(place.folder) if folder in named), None)
            for place in (one, other)
        )
        if first and second:
            if first.differs_from(second) and one.files.keys() & other.files.keys():
                return True
        elif one.work.keys() & other.work.keys():
            shared = len(commonprefix([one.folder.split("/"), other.folder.split("/")]))
            mine, theirs = (
                _personal_words(place.folder.split("/")[shared], impersonal)
                for place in (one, other)
            )
            if mine - theirs and theirs - mine:
                return True
    return False


def _personal_words(folder: str, impersonal: set[str]) -> set[str]:
    """The words of a folder's name that may say whose it is; a version or a date does not."""
    words = set(words_of(folder)) - impersonal
    return {
        word
        for word in words
        if not word.isdigit() or words & _NUMBERED or (len(word) > 2 and not word.startswith("20"))
    }
