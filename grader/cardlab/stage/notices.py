"""What to tell the reader about the files that were picked."""

import re
import sys
from collections.abc import Container, Iterator, Mapping
from difflib import SequenceMatcher

from cardlab.kit.model import Assignment
from cardlab.notice import Notice
from cardlab.runtime.imports import key_of
from cardlab.stage.attempts import STALE, several_copies
from cardlab.stage.contents import declared_text, lines_of
from cardlab.stage.gather import Layout
from cardlab.stage.model import Work
from cardlab.stage.names import folder_of, name_of, nearness, words_of
from cardlab.text import encoding_of, some_of

_DOCUMENT = re.compile(r"(.+?)\.(?:ipynb|docx?|odt|pages|pdf|rtf)", re.IGNORECASE)


def about_sources(
    layout: Layout, assignment: Assignment, work: Work, origins: Mapping[str, str]
) -> Iterator[Notice]:
    for file, path in sorted(origins.items()):
        if path.rpartition("/")[2] != file.rpartition("/")[2]:
            yield Notice("file-renamed", f"{path} was taken as {file}.")
        if file not in assignment.solution and (copies := _other_copies(layout, path)):
            yield several_copies(file, path, copies)
        encoding = encoding_of(layout.files[path])
        if not encoding.startswith("utf-8") and not declared_text(layout.files[path]):
            yield Notice(
                "file-encoding", f"{path} is not saved as UTF-8; it was read as {encoding}."
            )
    if work.aliases:
        pairs = some_of([f"{name} as {module}" for name, module in work.aliases.items()])
        yield Notice("import-renamed", f"These imports were understood: {pairs}.")
    for file in sorted(f for f in work.sources if f.removesuffix(".py") in sys.stdlib_module_names):
        message = f"{file} has the name of a module in Python's library, which it does not replace."
        yield Notice("library-name", message)


def _other_copies(layout: Layout, path: str) -> list[str]:
    return [
        other
        for other, text in layout.texts.items()
        if name_of(other).stem == name_of(path).stem
        and folder_of(other) == folder_of(path)
        and lines_of(text) != lines_of(layout.texts[path])
    ]


def about_provided(layout: Layout, assignment: Assignment) -> Iterator[Notice]:
    folders = layout.attempts[assignment.name].folders
    for file, ours in assignment.provided.items():
        copies = [path for path in layout.texts if name_of(path).key == name_of(file).key]
        nearest = max(
            copies,
            key=lambda path: (nearness(folder_of(path), folders), -len(path), path),
            default=None,
        )
        if nearest is None:
            yield Notice(
                "provided-missing", f"{file} was not handed in; the provided one was used."
            )
        elif lines_of(layout.texts[nearest]) != lines_of(ours):
            yield Notice("provided-edited", f"{nearest} was edited; the provided {file} was used.")


def about_lookalikes(
    layout: Layout, assignment: Assignment, not_set: Container[str] = ()
) -> Iterator[Notice]:
    """A file that is absent or untouched, where another may be the work under a wrong name."""
    attempt = layout.attempts.get(assignment.name)
    for file in assignment.solution:
        path = attempt.paths.get(file) if attempt else None
        stub = lines_of(assignment.starter.get(file, ""))
        if file in not_set or (path and lines_of(layout.texts[path]) not in ((), stub)):
            continue
        key = name_of(file).key
        alike = [
            other
            for other in layout.texts
            if name_of(other).key not in layout.kit_keys
            and _resembles(name_of(other).key, key, layout.kit_keys)
            and not any(other.endswith(given) for given, _ in layout.support.given)
        ]
        alike += [
            other
            for other in layout.files.keys() - layout.texts.keys()
            if key_of(name_of(other).stem.partition(".")[0]) == key
            and any(line.encode() in layout.files[other] for line in stub if line.endswith(":"))
        ]
        alike += [
            other
            for other in (*layout.unread, *layout.files)
            if (document := _DOCUMENT.fullmatch(name_of(other).stem))
            and name_of(document[1]).key == key
            and other not in alike
        ]
        if alike:
            state = "is still the starter's" if path else "was not found"
            message = f"{file} {state}, and {some_of(alike)} was not graded in its place."
            yield Notice("similar-name", message, review=True)


def about_renamed_copies(
    layout: Layout, assignment: Assignment, origins: Mapping[str, str]
) -> Iterator[Notice]:
    """Notices of copies such as deck-LAPTOP-AB12.py, which a program that syncs folders makes."""
    for file, path in layout.attempts[assignment.name].paths.items():
        lines, stub = lines_of(layout.texts[path]), lines_of(assignment.starter.get(file, ""))
        start = re.compile(re.escape(path.removesuffix(".py")) + r"[- (.][^/]*", re.IGNORECASE)
        copies = [
            other
            for other, text in layout.texts.items()
            if start.fullmatch(other)
            and name_of(other).key not in layout.kit_keys
            and other not in origins.values()
            and not (STALE - {"copy"}).intersection(words_of(name_of(other).stem))
            and lines_of(text) not in (lines, stub, ())
        ]
        if copies and lines not in (stub, ()):  # Beside a stub, they are lookalikes.
            yield several_copies(file, path, copies)


def _resembles(name: str, key: str, kit_keys: frozenset[str]) -> bool:
    """Whether `name` resembles `key`, and resembles no other of the kit's names more closely."""

    def likeness(other: str) -> tuple[float, str]:
        return SequenceMatcher(None, name, other).ratio(), other

    return (key in name or likeness(key)[0] >= 0.7) and max(kit_keys, key=likeness) == key
