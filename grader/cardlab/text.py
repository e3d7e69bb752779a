"""Text as people's editors save it, and text that is safe to show."""

import json
import re
from collections.abc import Collection, Sequence
from decimal import Decimal

_WITH_A_MARK = ("utf-8-sig", "utf-16", "utf-32")
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def encoding_of(data: bytes) -> str:
    """The codec that `data` was most likely saved with."""
    first = json.detect_encoding(data)
    if first in _WITH_A_MARK or data.decode(first, "ignore").encode(first) == data:
        return first  # Nearly every file ends here, and so never waits for the slow import.
    from bs4 import UnicodeDammit

    # Latin-1 fits any bytes, so the guess never depends on whether chardet is installed.
    return str(UnicodeDammit(data, user_encodings=["utf-8", "cp1252", "latin-1"]).original_encoding)


def decode(data: bytes) -> str:
    """The text in `data`, with plain line feeds."""
    text = data.decode(encoding_of(data), errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def printable(text: str) -> str:
    """`text` with the characters that would steer a terminal or a page spelt out."""
    return _CONTROLS.sub(lambda match: ascii(match[0])[1:-1], text)


def number(value: float | Decimal) -> str:
    """A mark without needless zeros or an exponent, such as 100 or 62.5."""
    return f"{value:.10f}".rstrip("0").rstrip(".")


def counted(count: int, thing: str) -> str:
    """The count with its noun: "1 day", or "2 days"."""
    return f"1 {thing}" if count == 1 else f"{count} {thing}s"


def natural_order(text: str) -> str:
    """A key for sorting, by which "Lab 2" comes before "Lab 10"."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), text.casefold())


def in_a_list(names: Sequence[str]) -> str:
    """The names as a sentence lists them: "C, B and A"."""
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def some_of(names: Collection[str], most: int = 8) -> str:
    """`names` for a message, which stays short however many and however long they are."""
    shown = [name if len(name) <= 120 else f"...{name[-117:]}" for name in sorted(names)[:most]]
    return ", ".join(shown) + (f" and {len(names) - most} more" if len(names) > most else "")
