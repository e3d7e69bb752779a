"""Finding where students have written their own names, so that a marker's page can blank them."""

import builtins
import keyword
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import permutations

from cardlab.people.spellings import plain_words, spellings

_WORD = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f]|(?<=\b\w)['’](?=\w\w\w))+|\d+")
_BETWEEN_NAMES = re.compile(r"[ ,._-]{1,2}")
_SIGNATURE = re.compile(r"\b(?:by |(?:name|author|student)s?: *)$", re.IGNORECASE)
_SHORTEST_PART = 3  # letters of a shortened name, such as "Sam"
_SHORTEST_ID = 4  # A shorter ID could be any number in the program.


def names_to_hide(
    students: Sequence[tuple[Sequence[str], Sequence[str], str]], given: str
) -> list[list[str]]:
    """The phrases to blank for each student, who comes as their names, their IDs and their text.

    A name may also be an ordinary word, such as "King" or "Max". A word is ordinary if Python, the
    `given` code or two other students use it. Then it is blanked only beside another part of the
    name, or in a signature.
    """
    forms = [_forms(names) for names, _, _ in students]
    users = Counter(
        word
        for own, (_, _, text) in zip(forms, students, strict=True)
        for word in _vocabulary(text) - own
    )
    ordinary = _vocabulary(" ".join([given, *keyword.kwlist, *dir(builtins)]))
    ordinary |= {word for word, count in users.items() if count > 1}
    return [
        sorted({*_names_in(text, own, ordinary), *_ids_in(text, ids)}, key=_longest_first)
        for own, (_, ids, text) in zip(forms, students, strict=True)
    ]


def _forms(names: Sequence[str]) -> set[str]:
    """Each word of these names, and two words run together, as in "janedoe" and "jdoe"."""
    forms = set()
    for name in names:
        parts = {part for part in spellings(name) if not part.isdigit()}
        parts |= {_plain(word) for word in _WORD.findall(name) if not word.isdigit()}
        forms |= parts
        for first, second in permutations(parts, 2):
            forms |= {first + second, first[0] + second, first + second[0]}
    return {form for form in forms if len(form) > 1 or not form.isascii()}


def _names_in(text: str, forms: set[str], ordinary: set[str]) -> Iterator[str]:
    def is_name(word: str) -> bool:
        plain = _plain(word)
        if plain in forms:
            return True
        could_be_short = word.istitle() and len(plain) >= _SHORTEST_PART and plain not in ordinary
        return could_be_short and any(f.startswith(plain) or f.endswith(plain) for f in forms)

    written = set(filter(is_name, set(_WORD.findall(text))))
    found = (match for match in _WORD.finditer(text) if match[0] in written)
    runs: list[list[re.Match[str]]] = []
    for match in found:
        if runs and _BETWEEN_NAMES.fullmatch(text, runs[-1][-1].end(), match.start()):
            runs[-1].append(match)
        else:
            runs.append([match])
    for run in runs:
        start, end, parts = run[0].start(), run[-1].end(), {_plain(match[0]) for match in run}
        if len(parts) > 1 or not parts <= ordinary:
            yield text[start:end]
        elif signature := _SIGNATURE.search(text, max(start - 20, 0), start):
            yield text[signature.start() : end]
    # Some scripts, such as Chinese, have no capitals and put no spaces around a name.
    yield from (form for form in forms if form.upper() == form and form in text)


def _ids_in(text: str, ids: Sequence[str]) -> Iterator[str]:
    for each in {*ids, *re.findall(r"\d+", " ".join(ids))}:
        if len(each) >= _SHORTEST_ID:
            yield from re.findall(re.escape(each), text, re.IGNORECASE)


def _vocabulary(text: str) -> set[str]:
    return set(map(_plain, set(_WORD.findall(text))))


@lru_cache(maxsize=20_000)
def _plain(word: str) -> str:
    return "".join(plain_words(word))


def _longest_first(phrase: str) -> tuple[int, str]:
    return -len(phrase), phrase
