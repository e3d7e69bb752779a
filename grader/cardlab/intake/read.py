"""Reading an upload into memory. Nothing is ever unpacked to disk."""

import io
import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO

from cardlab.errors import UnusableInput
from cardlab.intake.archives import HEAD_BYTES, HOW_TO_ZIP, kind_of, list_archive
from cardlab.intake.limits import ARCHIVE_DEPTH, FILE_BYTES, FOLDER_DEPTH, MB, Budget, OverLimit
from cardlab.intake.model import Upload
from cardlab.intake.tree import File, Folder, Node, Special, on_disk, readable_name, without_litter
from cardlab.notice import Notice
from cardlab.text import some_of

ARCHIVE = re.compile(r"\.(zip|tgz|tar|tar\.gz|tar\.bz2|tar\.xz|rar|7z)$", re.IGNORECASE)
_DOCUMENT = re.compile(r"\.(ipynb|docx|xlsx|pptx|od[tsp]|pages|jar|whl|egg)$", re.IGNORECASE)
_PYTHON = re.compile(r"\.py(\.txt)?$", re.IGNORECASE)


def read_upload(paths: Sequence[Path]) -> Upload:
    """One submission: an archive, a folder, or several files and archives given together."""
    if not paths:
        raise UnusableInput("No file was given; name an archive, a folder or the files to grade.")
    for path in paths:
        if not path.exists():
            raise UnusableInput(f"{path} does not exist; check the path.")
    places = sorted({Path(os.path.abspath(path)) for path in paths})  # noqa: PTH100 (keeps links)
    top = Path(os.path.commonpath(places))
    name = readable_name(os.fsencode(top.name))
    reader = _Reader()
    try:
        if len(places) > 1:
            reader.read_folder(_loose(places, top), "", 0)
        else:
            reader.read_alone(_named(top, name))
    except OSError as error:
        raise UnusableInput(
            f"{error.filename or top} cannot be read ({error.strerror}); check its permissions."
        ) from error
    reader.refuse_nothing(name)
    if top.is_file():
        name = ARCHIVE.sub("", name) if ARCHIVE.search(name) else Path(name).stem
    return reader.upload(name if name.strip(". ") else "submission")


def read_nodes(name: str, nodes: Sequence[Node]) -> Upload:
    """One submission, from files and folders that are already listed."""
    reader = _Reader()
    reader.read_folder(nodes, "", 0)
    reader.refuse_nothing(name)
    return reader.upload(name)


def _named(path: Path, name: str) -> Node:
    """A path that the caller chose, which may be reached through a link."""
    node = on_disk(path.resolve())
    node.name = name
    return node


def _loose(places: Sequence[Path], top: Path) -> list[Node]:
    clash = len({place.name for place in places}) < len(places)
    names = [place.relative_to(top).as_posix() if clash else place.name for place in places]
    return [
        _named(place, readable_name(os.fsencode(name)))
        for place, name in zip(places, names, strict=True)
    ]


class _Reader:
    def __init__(self) -> None:
        self.budget = Budget()
        self.files: list[tuple[str, bytes]] = []
        self.unread: list[str] = []
        self.specials: list[str] = []
        self.notices: list[Notice] = []

    def read_alone(self, node: Node) -> None:
        if isinstance(node, Special):
            raise UnusableInput(f"{node.name} is not a file or a folder; name one that is.")
        if isinstance(node, Folder):
            self.read_folder(node.list(), "", 0)
        elif node.size == 0:
            raise UnusableInput(f"{node.name} is empty (0 bytes); hand it in again.")
        else:
            self._read_file(node, node.name, "", 0)
            if _DOCUMENT.search(node.name) and not any(_PYTHON.search(p) for p, _ in self.files):
                self.files, self.unread = [], [node.name]  # a Word file is a zip too

    def read_folder(self, nodes: Sequence[Node], prefix: str, depth: int) -> None:
        found = list(self._walk(nodes, prefix))
        for path, file in sorted(found, key=lambda pair: pair[1].position or 0):
            if _DOCUMENT.search(path):
                self.unread.append(path)
            else:
                self._read_file(file, path, f"{path}/", depth)

    def refuse_nothing(self, name: str) -> None:
        if not (self.files or self.unread or self.notices or self.specials):
            raise UnusableInput(
                f"{name} is empty (hidden files and caches aside); hand in the assignment's files."
            )

    def upload(self, name: str) -> Upload:
        versions = defaultdict(set)
        for path, data in self.files:
            versions[path].add(data)
        files = {}
        for path in sorted(versions):
            # An archive can hold one path twice; the second is kept as a numbered copy.
            stem, extension = os.path.splitext(path)  # noqa: PTH122
            for number, data in enumerate(sorted(versions[path], key=lambda d: (-len(d), d))):
                files[f"{stem} ({number}){extension}" if number else path] = data
        notices = sorted(self.notices, key=lambda notice: notice.message)
        if self.specials:
            message = f"Links and special files are never read: {some_of(self.specials)}."
            notices.append(Notice("link-skipped", message, review=True))
        return Upload(name, files, tuple(notices), tuple(sorted(self.unread)))

    def _walk(self, nodes: Sequence[Node], prefix: str) -> Iterator[tuple[str, File]]:
        if prefix.count("/") > FOLDER_DEPTH:
            raise OverLimit(f"folders more than {FOLDER_DEPTH} deep")
        self.budget.entries.spend(len(nodes))
        for node in without_litter(prefix[:-1].rpartition("/")[2], nodes):
            if isinstance(node, Folder):
                yield from self._walk(node.list(), f"{prefix}{node.name}/")
                continue
            self.budget.files.spend(1)
            if isinstance(node, File):
                yield prefix + node.name, node
            else:
                self.specials.append(prefix + node.name)

    def _read_file(self, file: File, path: str, prefix: str, depth: int) -> None:
        """Keep `file` as `path` or, if it is an archive, its contents under `prefix`."""
        with file.open() as stream:
            head = stream.read(HEAD_BYTES)
            kind = kind_of(head) or ("tar" if path.endswith(".tar") else None)
            if kind or ARCHIVE.search(path):
                if file.position is None:
                    self.budget.earn(file.size)
                    if prefix:  # In a folder, the archive may hold as many files as it may alone.
                        self.budget.files.spend(-1)
                    self._try_archive(stream, kind, path, prefix, depth)
                else:
                    self.budget.inner_archives.spend(file.size)
                    inner = io.BytesIO(head)
                    inner.seek(0, io.SEEK_END)
                    while chunk := stream.read(MB):
                        inner.write(chunk)
                    self._try_archive(inner, kind, path, prefix, depth)
            elif file.size <= FILE_BYTES:
                self.budget.content.spend(file.size)
                self.files.append((path, head + stream.read(file.size)))
            elif _PYTHON.search(path):
                raise OverLimit(f"a Python file of more than {FILE_BYTES // MB} MB ({path})")
            else:
                self.unread.append(path)

    def _try_archive(
        self, stream: IO[bytes], kind: str | None, path: str, prefix: str, depth: int
    ) -> None:
        """An unreadable archive is left out whole, and the files beside it are still read."""
        kept = len(self.files)
        try:
            self._read_archive(stream, kind, path, prefix, depth + 1)
        except UnusableInput as error:
            if isinstance(error, OverLimit) or not prefix:
                raise
            del self.files[kept:]
            if ARCHIVE.search(path):
                self.notices.append(Notice("archive-unreadable", str(error), review=True))
            else:
                self.unread.append(path)

    def _read_archive(
        self, stream: IO[bytes], kind: str | None, path: str, prefix: str, depth: int
    ) -> None:
        if depth > ARCHIVE_DEPTH:
            raise OverLimit(f"archives more than {ARCHIVE_DEPTH} deep")
        damaged = UnusableInput(f"{path} is damaged, cut short or not an archive; {HOW_TO_ZIP}.")
        if kind is None:
            raise damaged
        stream.seek(0)
        try:
            self.read_folder(list_archive(stream, kind, path, self.budget), prefix, depth)
        except UnusableInput:
            raise
        except Exception as error:  # the libraries raise a dozen unrelated kinds on bad bytes
            raise damaged from error
        named = ARCHIVE.search(path)
        ending = named[1].lower() if named else None
        if ending in (None, "rar", "7z") or (ending == "zip") != (kind == "zip"):
            real = "zip" if kind == "zip" else "tar"
            self.notices.append(Notice("archive-misnamed", f"{path} was read as a {real} archive."))
