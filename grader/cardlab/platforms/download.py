"""Listing a class's download, zipped or not, without unpacking it."""

import os
import re
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from cardlab.errors import UnusableInput
from cardlab.intake.archives import HEAD_BYTES, kind_of, list_archive
from cardlab.intake.limits import MB, Budget
from cardlab.intake.model import Upload
from cardlab.intake.tree import File, Folder, Node, on_disk, without_litter
from cardlab.people.model import Submitter
from cardlab.platforms.uploads import read_parts
from cardlab.settings import STATE
from cardlab.text import decode

_TIMES_ONE_UPLOAD = 50  # what a download may list, as a multiple of one upload's limits
_LONGEST_TEXT = 200 * MB


@dataclass(frozen=True)
class Item:
    path: str
    name: str
    is_folder: bool

    @property
    def stem(self) -> str:
        return self.name if self.is_folder else re.sub(r"(\.tar)?\.\w+$", "", self.name)


class Download(ExitStack):
    def __init__(self, path: Path, out: Path | None = None) -> None:
        super().__init__()
        self.path, self._out = path, out and Path(os.path.realpath(out))
        self._listings: dict[str, dict[str, Node]] = {}

    def items(self, folder: str) -> list[Item]:
        """What a folder holds, without litter. The top folder is ""."""
        nodes = self._listing(folder).items()
        return [Item(path, node.name, isinstance(node, Folder)) for path, node in nodes]

    def text(self, path: str) -> str:
        """A file that the platform wrote; empty if it is damaged."""
        return decode(self.data(path))

    def data(self, path: str) -> bytes:
        node = self._node(path)
        with suppress(Exception):
            if isinstance(node, File):
                with node.open() as stream:
                    return stream.read(min(node.size, _LONGEST_TEXT))
        return b""

    def upload(self, student: Submitter) -> Upload:
        """The student's files, under the names that the student gave them."""
        parts = [(part.name, self._node(part.source)) for part in student.parts]
        return read_parts(student.key, parts)

    def _node(self, path: str) -> Node:
        return self._listing(path.rpartition("/")[0])[path]

    def _listing(self, folder: str) -> dict[str, Node]:
        if folder not in self._listings:
            node = self._node(folder) if folder else None
            nodes = node.list() if isinstance(node, Folder) else self._top()
            listing: dict[str, Node] = {}
            for child in sorted(filter(_is_wanted, nodes), key=lambda child: child.name):
                path = f"{folder}/{child.name}"
                while path in listing:  # an archive can hold one name twice
                    path += "*"
                listing[path] = child
            self._listings[folder] = listing
        return self._listings[folder]

    def _top(self) -> Sequence[Node]:
        if not self.path.exists():
            raise UnusableInput(f"{self.path} does not exist; check the path.")
        if self.path.is_dir():
            nodes = []
            for path in self.path.iterdir():
                real = Path(os.path.realpath(path))  # A link here is the instructor's own.
                is_results = real == self._out or os.path.lexists(real / STATE)
                if not is_results:
                    nodes.append(replace(on_disk(real), name=on_disk(path).name))
            return nodes
        stream = self.enter_context(self.path.open("rb"))
        budget = Budget()
        for allowance in vars(budget).values():
            allowance.limit *= _TIMES_ONE_UPLOAD
        try:
            kind = kind_of(stream.read(HEAD_BYTES)) or "zip"
            stream.seek(0)
            return list_archive(stream, kind, self.path.name, budget)
        except Exception as error:
            raise UnusableInput(
                f"{self.path} is damaged, cut short or not a zip; download it again, "
                "or unpack it and give the folder."
            ) from error


def _is_wanted(node: Node) -> bool:
    if node.name.startswith("."):  # platforms put "." for the first name of one who has none
        return node.name.startswith(". ")
    return bool(without_litter("", [node]))
