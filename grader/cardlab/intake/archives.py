"""Listing a zip or a tar without trusting anything that it says."""

import re
import stat
import zipfile
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from importlib import import_module
from typing import IO, Any, cast

from cardlab.errors import UnusableInput
from cardlab.intake.limits import FOLDER_DEPTH, MB, Budget
from cardlab.intake.tree import File, Folder, Node, Special, readable_name

HEAD_BYTES = 512
HOW_TO_ZIP = (
    "make a zip (right-click the folder, then Compress, or Send to > Compressed folder) "
    "and hand that in"
)
_SIGNATURES = {
    "zip": rb"PK(\x03\x04|\x05\x06|\x07\x08)",
    "gzip": rb"\x1f\x8b",
    "bz2": rb"BZh[1-9]1AY",
    "lzma": rb"\xfd7zXZ\x00",
    "tar": rb"(?s).{257}ustar(\x0000|  \x00)",
    "RAR": rb"Rar!\x1a\x07",
    "7z": rb"7z\xbc\xaf\x27\x1c",
}
_TAR_HEADER_BYTES = 2560  # an ordinary header at its longest
_PAX_TYPES = (b"x", b"g", b"X")
_PAX_RECORD = re.compile(rb"(\d{1,9}) [^=]{1,255}=")
_ZIP_TAIL_BYTES = 66_000  # the end record and the longest comment
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800  # a zip entry's flags


def kind_of(head: bytes) -> str | None:
    """The kind of archive that begins with `head`."""
    return next((kind for kind, start in _SIGNATURES.items() if re.match(start, head)), None)


def list_archive(stream: IO[bytes], kind: str, label: str, budget: Budget) -> list[Node]:
    """The archive's top folder. Its files can be read for as long as `stream` is open."""
    if kind in ("RAR", "7z"):
        raise UnusableInput(f"{label} is a {kind} archive, which cannot be read; {HOW_TO_ZIP}.")
    members = _zip(stream, label, budget) if kind == "zip" else _tar(stream, kind, budget)
    return _as_tree(members, budget)


class _Watched:
    """A stream with a limited `read`, as zipfile and tarfile load an index of any claimed size."""

    def __init__(self, stream: IO[bytes], read: Callable[[int], bytes]) -> None:
        self._stream, self.read = stream, read

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def _zip(stream: IO[bytes], label: str, budget: Budget) -> Iterator[File | Special]:
    def read_index(size: int = _ZIP_TAIL_BYTES) -> bytes:
        budget.index.spend(size)
        return stream.read(size)

    watched = _Watched(stream, read_index)
    archive = zipfile.ZipFile(cast(IO[bytes], watched))
    watched.read = stream.read
    entries = archive.infolist()
    budget.entries.spend(len(entries))
    if min((entry.header_offset for entry in entries), default=0) > 4:
        raise EOFError("the index that was found belongs to a zip inside this one")

    def open_entry(entry: zipfile.ZipInfo) -> IO[bytes]:
        if entry.flag_bits & _ENCRYPTED:
            raise UnusableInput(f"{label} is password-protected; zip it again without a password.")
        # zipfile unpacks the other methods without any bound on memory.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise UnusableInput(f"{label} is compressed by an unusual method; {HOW_TO_ZIP}.")
        return archive.open(entry)

    for entry in entries:
        plain = entry.flag_bits & _UTF8_NAME or entry.filename != entry.orig_filename
        name = readable_name(entry.filename.encode("utf-8" if plain else "cp437"), "cp850")
        mode = stat.S_IFMT(entry.external_attr >> 16)
        if name.endswith(("/", "\\")) or mode == stat.S_IFDIR:
            continue
        if mode in (stat.S_IFLNK, stat.S_IFIFO, stat.S_IFCHR, stat.S_IFBLK, stat.S_IFSOCK):
            yield Special(name)
        else:
            size = max(entry.file_size, entry.compress_size)
            yield File(name, size, partial(open_entry, entry), entry.header_offset)


def _tar(packed: IO[bytes], kind: str, budget: Budget) -> Iterator[File | Special]:
    import tarfile

    stream = packed if kind == "tar" else import_module(kind).open(packed)
    header_type = b""

    def read_header(size: int) -> bytes:
        nonlocal header_type
        budget.tar_headers.spend(abs(size))
        data: bytes = stream.read(abs(size))
        if header_type in _PAX_TYPES:
            _check_pax(data)
        header_type = b"" if header_type in (*_PAX_TYPES, b"L", b"K") else data[156:157]
        return data

    watched = _Watched(stream, read_header)
    archive = tarfile.TarFile(fileobj=cast(IO[bytes], watched), encoding="utf-8")
    passed = 0
    for entry in archive:
        budget.entries.spend(1)
        # Headers are slow to parse, so each is also charged to the limit at its longest size.
        budget.tar_excess.spend(archive.offset - passed + _TAR_HEADER_BYTES)
        budget.tar_headers.spend(-min(budget.tar_headers.used, _TAR_HEADER_BYTES))
        passed = archive.offset
        archive.pax_headers = {}  # Otherwise each later entry would get a copy of them.
        name = readable_name(entry.name.encode(errors="surrogateescape"))
        if entry.size < 0:
            raise EOFError("an entry has a negative size")
        if entry.isreg():
            opener = cast(Callable[[], IO[bytes]], partial(archive.extractfile, entry))
            yield File(name, entry.size, opener, entry.offset)
        elif not entry.isdir():
            yield Special(name)
    # tarfile takes a cut or a garbled header for the end, and a checksum follows the padding.
    stream.seek(archive.offset)
    if not stream.read(MB).startswith(bytes(HEAD_BYTES)):
        raise EOFError("the end mark is missing")
    watched.read = stream.read


def _check_pax(records: bytes) -> None:
    """Older versions of tarfile take minutes over overlapping records, or a long run of digits."""
    at = 0
    while (record := _PAX_RECORD.match(records, at)) and int(record[1]) > len(record[0]):
        at += int(record[1])
    if records[at:].strip(b"\0") or re.search(rb"\d{64}", records):
        raise ValueError("a malformed header")


def _as_tree(members: Iterable[File | Special], budget: Budget) -> list[Node]:
    top: list[Node] = []
    folders: dict[tuple[int, str], list[Node]] = {}
    for member in members:
        parts = [part for part in re.split(r"[/\\]", member.name) if part not in ("", ".", "..")]
        # A path that is cut here stays too deep, so only that student's work is refused later.
        del parts[2 * FOLDER_DEPTH : -1]
        contents = top
        for part in parts[:-1]:
            key = id(contents), part
            if key not in folders:
                budget.folders.spend(1)
                folders[key] = []
                contents.append(Folder(part, folders[key].copy))
            contents = folders[key]
        if parts:
            member.name = parts[-1]
            contents.append(member)
    return top
