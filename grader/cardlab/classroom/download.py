"""A class's download, zipped or not, of which only one student's files are read at a time."""

import os
import re
import shutil
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from cardlab.classroom.model import Student
from cardlab.classroom.store import STATE, disk_is_full
from cardlab.errors import UnusableInput
from cardlab.intake.archives import HEAD_BYTES, kind_of, list_archive
from cardlab.intake.limits import FILE_BYTES, FOLDER_DEPTH, MB, Budget, OverLimit
from cardlab.intake.model import Upload
from cardlab.intake.read import read_upload
from cardlab.intake.tree import File, Folder, Node, Special, on_disk, without_litter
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
        self.path, self._out = path, out and out.resolve()
        self._listings: dict[str, dict[str, Node]] = {}

    def items(self, folder: str) -> list[Item]:
        """What a folder holds, without litter. The top folder is ""."""
        nodes = self._listing(folder).items()
        return [Item(path, node.name, isinstance(node, Folder)) for path, node in nodes]

    def text(self, path: str) -> str:
        """A file that the platform wrote; empty if it is damaged."""
        node = self._node(path)
        with suppress(Exception):
            if isinstance(node, File):
                with node.open() as stream:
                    return decode(stream.read(min(node.size, _LONGEST_TEXT)))
        return ""

    def upload(self, student: Student) -> Upload:
        """The student's files, under the names that the student gave them."""
        if not student.parts:
            raise UnusableInput("The download has no file from this student; check the platform.")
        with TemporaryDirectory(prefix="cardlab-") as scratch:
            folder, budget = Path(scratch, student.key), Budget()
            folder.mkdir()
            for part in student.parts:
                node = self._node(part.source)
                try:
                    if isinstance(node, Folder) and not part.name:
                        _copy_all(node.list(), folder, budget, 0)
                    else:
                        _copy(node, part.name or node.name, folder, budget, 0)
                except UnusableInput:
                    raise
                except Exception as error:  # damaged bytes raise a dozen unrelated kinds
                    if disk_is_full(error):
                        raise
                    raise UnusableInput(
                        f"{node.name} cannot be read from the download; download it again."
                    ) from error
            return read_upload([folder])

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
                real = Path(os.path.realpath(path))  # a link here is the instructor's own
                if real != self._out and not os.path.lexists(real / STATE):  # else it is results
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


def _copy_all(nodes: Sequence[Node], folder: Path, budget: Budget, depth: int) -> None:
    if depth > FOLDER_DEPTH:
        raise OverLimit(f"folders more than {FOLDER_DEPTH} deep")
    for node in without_litter(folder.name, nodes):
        _copy(node, node.name, folder, budget, depth)


def _copy(node: Node, name: str, folder: Path, budget: Budget, depth: int) -> None:
    wanted = Path(re.sub(r'[/\\:*?"<>|\x00-\x1f]|^\.+$', "_", name))
    target, copies = folder / wanted, 0
    while os.path.lexists(target):
        copies += 1
        target = folder / f"{wanted.stem} ({copies}){wanted.suffix}"
    if isinstance(node, Folder):
        target.mkdir()
        _copy_all(node.list(), target, budget, depth + 1)
        return
    budget.files.spend(1)
    if isinstance(node, Special):
        with suppress(OSError):  # only so that intake reports it
            target.symlink_to("nowhere")
        return
    with node.open() as source, target.open("wb") as copy:
        copy.write(head := source.read(HEAD_BYTES))
        if kind_of(head) or node.size <= FILE_BYTES:
            (budget.inner_archives if kind_of(head) else budget.content).spend(node.size)
            shutil.copyfileobj(source, copy)
        else:
            copy.truncate(FILE_BYTES + 1)  # intake reads no further than its size
