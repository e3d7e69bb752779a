"""A student's name and ID, as people type them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from .imports import key_of

_OWNER = r"(?:(?:my|your|full|student'?s?|university|school|campus|internet|umn)[ _-]?)*"
_LABEL = re.compile(
    rf"{_OWNER}(?:(?P<id>(?:x\.?500|(?:net ?|[su])?i\.?d\b\.?|user ?name|login)"
    r"(?:[ /](?:id|x500|number|no\b\.?|#))?|(?<=student[ _-])(?:number|no\b\.?|#))"
    r"|(?P<first>(?:first|given) ?name)|(?P<last>(?:last|family|sur) ?name)"
    r"|(?P<name>name|author|student|(?:written |submitted )?by)(?:\(s\)|s)?)"
    r"(?: ?\([^)]*\))?(?: ?[:=\uff1a\u2013\u2014-]+ ?| is:? | |$)(?P<value>.*)",
    re.IGNORECASE,
)
_LOOSE_LABEL = re.compile(r"(?!course|class|file|project)\w+ (name|id) ?[:=] ?(.+)", re.IGNORECASE)
_NEXT_FIELD = re.compile(
    r"(?:[,;|]| and)? (?=(?:my |student )?(?:id|x500|name)(?: ?[:=]| is ))", re.IGNORECASE
)
_ID = r"(?=[\w.@-]*[\d@])(?!\d{1,4}[-.]\d\d?[-.]\d{1,4}$)\w[\w.@-]{4,}"  # but not a date
_NAME = r"[^\W\d_][\w'\u2019.-]*,?(?: [\w'\u2019.-]+){0,5}?"
_ON_ONE_LINE = (
    re.compile(rf"(?P<name>{_NAME})(?:,| -|;| \|)? \(?(?P<id>{_ID})\)?"),
    re.compile(rf"(?P<id>{_ID})(?:,| -|;| \|)? (?P<name>{_NAME})"),
)


@dataclass(frozen=True)
class Author:
    name: str | None = None
    id: str | None = None

    def differs_from(self, other: Author) -> bool:
        for mine, theirs in ((self.id, other.id), (self.name, other.name)):
            if mine and theirs:
                return key_of(mine).partition("@")[0] != key_of(theirs).partition("@")[0]
        return False


def parse_readme(raw_lines: Iterable[str]) -> Author:
    lines = [line for raw in raw_lines if (line := _tidy(raw[:200]))]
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
        elif waiting and re.fullmatch(r"[\w.@-]+" if waiting == "id" else _NAME, field):
            found.setdefault(waiting, field)
            waiting = None
        else:
            bare.append(field)
            waiting = None
    if "first" in found or "last" in found:
        found["name"] = (
            f"{found.get('first', found.get('name', ''))} {found.get('last', '')}".strip()
        )
    loose = filter(None, map(_LOOSE_LABEL.fullmatch, reversed(bare)))
    found = (
        {label[1].lower(): _filled(label[2]) for label in loose}
        | _unlabelled(bare[:4], found)
        | found
    )
    return Author(found.get("name") or None, found.get("id") or None)


def _tidy(line: str) -> str:
    return " ".join(re.sub(r"\*+|`|_{2,}", "", line).split()).lstrip("#>-=/ \ufeff")


def _fields(line: str) -> list[str]:
    """`Name: A B, ID: c1` is two fields, but `Student ID: c1` is one."""
    label = _LABEL.fullmatch(line)
    gap = _NEXT_FIELD.search(line, label.start("value") - 1) if label else None
    return [line[: gap.start()], line[gap.end() :]] if gap else [line]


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


def _unlabelled(lines: list[str], labelled: Mapping[str, str]) -> dict[str, str]:
    """Any few words look like a name, so one counts only next to an ID, or alone."""
    neighbours = list(zip(lines, lines[1:]))
    for name, id_ in [*neighbours, *(pair[::-1] for pair in reversed(neighbours))]:
        if re.fullmatch(_NAME, name) and re.fullmatch(_ID, id_):
            return {"name": name, "id": id_}
    first, *rest = lines or [""]
    if both := next(filter(None, (form.fullmatch(first) for form in _ON_ONE_LINE)), None):
        return both.groupdict() if " " in both["name"] and not labelled else {}
    if re.fullmatch(_ID, first):
        return {"id": first}
    if not (re.fullmatch(_NAME, first) and first.istitle()):
        return {}
    if len(rest) == 1 and rest[0].isalpha() and rest[0].islower():
        return {"name": first, "id": rest[0]}
    return {"name": first} if not rest or "id" in labelled else {}
