"""Puts the difference between two lists into words: what is lost, doubled, extra or misplaced."""

from __future__ import annotations

import re
from collections import Counter

from .pictures import Pictures

# Two such items are equal only if they are written alike.
_ITEM = r"""-?\d+(?![\d.])|'[^'\\]*'|"[^"\\]*"|None"""
_FLAT_LIST = re.compile(rf"\[((?:{_ITEM})(, (?:{_ITEM}))*)?\]")
_BETWEEN_PICTURES = re.compile(r"<\w+: |[\s,'\[\]>]")
_MOST_NAMED = 4


def difference(expected: str, actual: str, pictures: Pictures) -> str:
    """A sentence or two. Empty unless both texts list things."""
    kinds = [_kind(expected), _kind(actual)]
    if all(kinds) and kinds[0] != kinds[1]:
        return f"That is a {kinds[1]}, but it should be a {kinds[0]}."
    ones, others = _readings(expected, pictures), _readings(actual, pictures)
    # The two texts must be read in the same way, or one item would get two names.
    both = (pair for pair in zip(ones, others) if None not in pair)
    wanted, got = next(both, (None, None))
    if wanted is None or got is None or wanted == got or max(len(wanted), len(got)) < 2:
        return ""
    missing = list((Counter(wanted) - Counter(got)).elements())
    surplus = Counter(got) - Counter(wanted)
    sentences = []
    if missing:
        sentences.append(_missing(missing, got))
    if unwanted := [item for item in surplus if item not in wanted]:
        sentences.append(f"{_listed(unwanted)} should not be there.")
    if doubled := [item for item in surplus if item in wanted]:
        sentences.append(f"{_listed(doubled)} {_are(doubled)} there too many times.")
    return " ".join(sentences) or _misplaced(wanted, got)


def _kind(text: str) -> str:
    is_flat = _FLAT_LIST.fullmatch(f"[{text[1:-1].removesuffix(',')}]")
    return {"[]": "list", "()": "tuple"}.get(text[:1] + text[-1:], "") if is_flat else ""


def _readings(text: str, pictures: Pictures) -> list[list[str] | None]:
    """The items as short names, as pictures and as plain values. None where they are not such."""
    if re.fullmatch(r"no \w+s|''|\[\]", text):  # A test may write an empty list as "no items".
        return [[], [], []]
    words, pieces = text.strip("'").split(), pictures.draw(text)
    other_text = _BETWEEN_PICTURES.sub("", "".join(piece.text for piece in pieces[::2]))
    return [
        words if words and all(map(pictures.name_for, words)) else None,
        [piece.text for piece in pieces[1::2]] if text and not other_text else None,
        re.findall(_ITEM, text[1:-1]) if _FLAT_LIST.fullmatch(text) else None,
    ]


def _missing(missing: list[str], got: list[str]) -> str:
    if len(missing) == 1 and missing[0] in got:
        return f"One {missing[0]} is missing."
    if any(item in got for item in missing):
        return f"There are too few of {_listed(missing)}."
    return f"{_listed(missing)} {_are(missing)} missing."


def _misplaced(wanted: list[str], got: list[str]) -> str:
    if got == wanted[::-1]:
        return "Nothing is missing, but the order is reversed."
    differing = [n for n, (one, other) in enumerate(zip(wanted, got)) if one != other]
    first, last = differing[0], differing[-1]
    if len(differing) == 2:
        return f"{got[first]} and {got[last]} are in each other's places."
    if got[first + 1 : last + 1] == wanted[first:last]:
        return f"{got[first]} is too early: the check expects it after {got[last]}."
    if got[first:last] == wanted[first + 1 : last + 1]:
        return f"{got[last]} is too late: the check expects it before {got[first]}."
    return f"Only the order differs: {got[first]} is where the check expects {wanted[first]}."


def _listed(items: list[str]) -> str:
    names = list(dict.fromkeys(items))
    if len(names) > _MOST_NAMED:
        names = [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1} others"]
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"


def _are(items: list[str]) -> str:
    return "is" if len(set(items)) == 1 else "are"
