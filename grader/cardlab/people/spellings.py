"""The ways in which people type a name on a keyboard that lacks its letters."""

import unicodedata

from cardlab.people.names import words

# Unicode does not treat these as letters with an accent, so `words` leaves them as they are.
_NEAREST = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "þ": "th", "æ": "ae", "œ": "oe"}  # noqa: RUF001
)
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})


def plain_words(text: str) -> list[str]:
    """The words of `text` in lower case, with the nearest plain letters: "Søren" is "soren"."""
    return [word.translate(_NEAREST) for word in words(text)]


def spellings(name: str) -> set[str]:
    """Every word of `name` in each plain spelling, such as "soren" and "soeren" for "Søren"."""
    spelt_out = unicodedata.normalize("NFC", name).lower().translate(_SPELT_OUT)
    return {*plain_words(name), *plain_words(spelt_out)}
