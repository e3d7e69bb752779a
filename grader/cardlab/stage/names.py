"""What a file's name and place say about it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from cardlab.runtime.imports import key_of

# What a learning platform puts before a name; the group tells one student from another.
_PLATFORM_PREFIXES = (
    r"(?:\D[^.]*?_)?(?!20\d{6}_)(\d{3,})_\d{3,}_",  # Canvas
    r".*_(\d+)_assignsubmission_[a-z]+_?",  # Moodle
    r".*_([^_]+)_attempt_\d{4}(?:-\d\d){5}_?",  # Blackboard
    r"\d+-\d+ - (.+?) - [^-]*\d{4}[^-]*(?:- |$)",  # Brightspace
    r"submission_(\d{3,})$",  # Gradescope
)
_PLATFORM = re.compile("|".join(_PLATFORM_PREFIXES))
_MARK = r" ?\(\d{1,4}\)|[- ]\d{1,4}|(?: - | )(?:copy|copie|copia|kopie)"
_NAME = re.compile(
    rf"(?P<before>copy of )?(?P<stem>.+?)(?P<after>(?:{_MARK}|\.(?:pyw?|txt|md|text))*)",
    re.IGNORECASE | re.DOTALL,
)
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d|conin\$|conout\$) *(\..*)?", re.IGNORECASE)


@dataclass(frozen=True)
class Name:
    """`Card (1).py.txt` has the stem `Card`, the key `card` and the mark ` (1)`."""

    stem: str
    key: str
    mark: str
    python: bool


@lru_cache(maxsize=4096)
def name_of(path: str) -> Name:
    name = path.rpartition("/")[2][-255:].strip()
    prefix = _PLATFORM.match(name)
    parts = _NAME.fullmatch(name[prefix.end() :] if prefix else name)
    if not parts:
        return Name(name, "", "", python=False)
    after, stem = parts["after"].lower(), parts["stem"].strip()
    mark = (parts["before"] or "").lower() + re.sub(r"\.[a-z]+", "", after)
    return Name(stem, key_of(stem), mark, python=".py" in after)


def platform_student(path: str) -> str | None:
    """Whom a platform's download says that `path` is from."""
    for part in path.split("/"):
        if prefix := _PLATFORM.match(part[:255]):
            return next(filter(None, prefix.groups()))
    return None


def folder_of(path: str) -> str:
    """Folders end with a slash, and the top one is "", so that `startswith` means inside."""
    return path[: path.rstrip("/").rfind("/") + 1]


def lineage(folder: str) -> list[str]:
    """`folder`, then each folder around it."""
    return [folder, *lineage(folder_of(folder))] if folder else [""]


def nearness(folder: str, others: Iterable[str]) -> int:
    """How many leading folders `folder` shares with the nearest of `others`; -1 with none."""
    around = set(lineage(folder))
    return max((len(around.intersection(lineage(other))) - 1 for other in others), default=-1)


def words_of(path: str) -> list[str]:
    return [word.lower() for word in re.findall(r"\d+|[A-Z]?[^\W\d_A-Z]+|[A-Z]+(?![a-z])", path)]


def is_portable(path: str) -> bool:
    """Whether every system can write `path` under a folder."""
    return len(path.encode(errors="replace")) <= 150 and not any(
        not part.isprintable()
        or re.search(r'^$|[<>:"\\|?*]|[. ]$', part)
        or _RESERVED.fullmatch(part)
        for part in path.split("/")
    )
