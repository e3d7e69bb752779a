"""A student's name and ID, as people type them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from cardlab.stage.contents import Support
from cardlab.stage.names import key_of, name_of
from cardlab.text import decode

_OWNER = r"(?:(?:my|your|full|student'?s?|university|school|campus|internet|umn)[ _-]?)*"
_LABEL = re.compile(
    rf"{_OWNER}(?:(?P<id>(?:x\.?500|(?:net ?|[su])?i\.?d\b\.?|user ?name|login)"
    r"(?:[ /](?:id|x500|number|no\b\.?|#))?|(?<=student[ _-])(?:number|no\b\.?|#))"
    r"|(?P<first>(?:first|given) ?name)|(?P<last>(?:last|family|sur) ?name)"
    r"|(?P<name>name|author|student|(?:written |submitted )?by)(?:\(s\)|s)?)"
    r"(?: ?\([^)]*\))?(?: ?[:=\uff1a\u2013\u2014-]+ ?| is:? | |$)(?P<value>.*)",
    re.IGNORECASE,
)
_NEXT_FIELD = re.compile(
    r"(?:[,;|]| and)? (?=(?:my |student )?(?:id|x500|name)(?: ?[:=]| is ))", re.IGNORECASE
)
_ID = r"(?=[\w.@-]*[\d@])\w[\w.@-]{3,}"
_NAME = r"[^\W\d_][\w'\u2019.-]*,?(?: [\w'\u2019.-]+){0,5}"
_BARE = (
    re.compile(rf"(?P<id>{_ID})"),
    re.compile(rf"(?P<name>{_NAME}?)(?:,| -|;| \|)? \(?(?P<id>{_ID})\)?"),
    re.compile(rf"(?P<id>{_ID})(?:,| -|;| \|)? (?P<name>{_NAME})"),
    re.compile(rf"(?P<name>{_NAME})"),
)


@dataclass(frozen=True)
class Student:
    name: str | None = None
    id: str | None = None

    def differs_from(self, other: "Student") -> bool:
        for mine, theirs in ((self.id, other.id), (self.name, other.name)):
            if mine and theirs:
                return key_of(mine).partition("@")[0] != key_of(theirs).partition("@")[0]
        return False


def read_readmes(files: Mapping[str, bytes], support: Support) -> dict[str, Student]:
    """Each readme among `files`, by path, with whom it names."""
    texts = {path: decode(data[:20_000]) for path, data in files.items() if is_readme(path)}
    return {
        path: Student() if support.includes(path, text) else parse_readme(text)
        for path, text in texts.items()
    }


def is_readme(path: str) -> bool:
    name = name_of(path)
    return name.key == "readme" and not name.python


def parse_readme(text: str) -> Student:
    lines = [line for raw in text.split("\n") if (line := _tidy(raw[:200]))]
    found: dict[str, str] = {}
    bare: list[str] = []
    waiting = None  # a label with nothing after it, whose value may be on the next line
    for field in (field for line in lines for field in _fields(line)):
        label = _LABEL.fullmatch(field)
        if label and _is_meant(label):
            kind = next(kind for kind in ("id", "first", "last", "name") if label[kind])
            value = _filled(label["value"])
            waiting = None if value else kind
            if value:
                found.setdefault(kind, value)
        elif waiting and re.fullmatch(_ID if waiting == "id" else _NAME, field):
            found.setdefault(waiting, field)
            waiting = None
        else:
            bare.append(field)
            waiting = None
    if "first" in found or "last" in found:
        found["name"] = (
            f"{found.get('first', found.get('name', ''))} {found.get('last', '')}".strip()
        )
    found = _unlabelled(bare[:4], alone=len(lines) == 1 or "id" in found) | found
    return Student(found.get("name"), found.get("id"))


def _tidy(line: str) -> str:
    return " ".join(re.sub(r"\*+|`|_{2,}", "", line).split()).lstrip("#>-=/ \ufeff")


def _fields(line: str) -> list[str]:
    """`Name: A B, ID: c1` is two fields, but `Student ID: c1` is one."""
    fields = _NEXT_FIELD.split(line)
    first = _LABEL.fullmatch(fields[0])
    return fields if first and first["value"] and not _LABEL.fullmatch(first["value"]) else [line]


def _is_meant(label: re.Match[str]) -> bool:
    """A label that only a space follows may be the first word of a sentence."""
    before, value = label.string[: label.start("value")], label["value"]
    if not value or re.search(r"(?:\W|\bis) ?$", before.rstrip()):
        return True
    return bool(re.fullmatch(_ID, value)) if label["id"] else value.istitle()


def _filled(value: str) -> str:
    if re.fullmatch(r"\W*(?:your .*|todo|n/a)?\W*", value, re.IGNORECASE):
        return ""
    return re.sub(r"(?<=\w{3})\.$", "", value.strip("<>[]\"',; "))


def _unlabelled(lines: list[str], alone: bool) -> dict[str, str]:
    """Any few words look like a name, so one counts only next to an ID, or alone."""
    parsed = [
        next((match.groupdict() for form in _BARE if (match := form.fullmatch(line))), {})
        for line in lines
    ]
    for index, line in enumerate(parsed):
        if line.keys() == {"id"}:
            beside = parsed[max(index - 1, 0) : index] + parsed[index + 1 : index + 2]
            return next((other for other in beside if other.keys() == {"name"}), {}) | line
    first = parsed[0] if parsed else {}
    return first if "id" in first or (alone and first.get("name", "").istitle()) else {}
