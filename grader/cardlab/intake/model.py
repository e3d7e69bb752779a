"""What a student handed in, unpacked in memory."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from cardlab.notice import Notice


@dataclass(frozen=True)
class Upload:
    name: str  # the archive's or folder's name, without its extension
    files: Mapping[str, bytes]  # by relative path with forward slashes; no litter
    notices: tuple[Notice, ...] = ()
    unread: tuple[str, ...] = ()  # notebooks, documents and large files, which are only listed


def some_of(names: Collection[str], most: int = 8) -> str:
    """`names` for a message, which stays short however many and however long they are."""
    shown = [name if len(name) <= 120 else f"...{name[-117:]}" for name in sorted(names)[:most]]
    return ", ".join(shown) + (f" and {len(names) - most} more" if len(names) > most else "")
