"""What a student handed in, unpacked in memory."""

from collections.abc import Mapping
from dataclasses import dataclass

from cardlab.notice import Notice


@dataclass(frozen=True)
class Upload:
    name: str  # the archive's or folder's name, without its extension
    files: Mapping[str, bytes]  # by relative path with forward slashes; no litter
    notices: tuple[Notice, ...] = ()
    unread: tuple[str, ...] = ()  # notebooks, documents and large files, which are only listed
