"""Comparing names and IDs as different systems and people write them."""

import re
import unicodedata
from itertools import permutations

_MOST_WORDS = 6  # beyond this, trying every order of a name's words is too slow
_KEY_BYTES = 80


def words(text: str) -> list[str]:
    """The words of `text`, in lower case and without accents or apostrophes."""
    letters = unicodedata.normalize("NFKD", re.sub("['’]", "", text)).casefold()
    return re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", letters))


def heading(text: str) -> str:
    """The words of `text` run together, so that "Due date" and "due_date" are equal."""
    return "".join(words(text))


def folder_key(label: str) -> str:
    """The name of the folder for whoever has this label, unless someone else's is the same."""
    return "-".join(words(label)).encode()[:_KEY_BYTES].decode(errors="ignore")


def same_name(one: str, other: str) -> bool:
    """True for "Jane Doe", "DOE, Jane" and "doejane"."""
    few, many = sorted((words(one), words(other)), key=len)
    if len(few) == 1 and len(many) <= _MOST_WORDS:
        return any("".join(order) == few[0] for order in permutations(many))
    return bool(few) and sorted(few) == sorted(many)


def letters(name: str) -> str:
    """Equal whenever `same_name` holds, so that a name can be looked up in a large class."""
    return "".join(sorted("".join(words(name))))


def different_people(one: str, other: str) -> bool:
    """True when two names share nothing. A nickname or another alphabet is no evidence."""
    first, second = ([word for word in words(name) if word.isascii()] for name in (one, other))
    if not first or not second or same_name(one, other) or set(first) & set(second):
        return False
    return not (_inside(first, second) or _inside(second, first))


def _inside(parts: list[str], whole: list[str]) -> bool:
    return any(len(part) > 1 and part in "".join(whole) for part in parts)


def plain_id(text: str) -> str:
    """An ID without what gradebooks add to it (#, ') or spreadsheets do to it (007 to 7.0)."""
    text = unicodedata.normalize("NFKC", text).strip().lstrip("#'").casefold()
    digits = re.fullmatch(r"0*(\d+)(?:[.,]0{1,2})?", text)
    return digits[1] if digits else text
