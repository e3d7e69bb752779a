"""Reading one student's files out of a download, under the limits that they would meet alone."""

import shutil
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from tempfile import TemporaryFile
from typing import IO

from cardlab.errors import UnusableInput
from cardlab.files import disk_is_full
from cardlab.intake.archives import HEAD_BYTES, kind_of
from cardlab.intake.limits import MB, Allowance
from cardlab.intake.model import Upload
from cardlab.intake.read import read_nodes
from cardlab.intake.tree import File, Folder, Node, without_litter
from cardlab.text import some_of


def read_parts(name: str, parts: Sequence[tuple[str, Node]]) -> Upload:
    """Each part comes with the name that the student gave it. A folder of parts has none."""
    if not parts:
        raise UnusableInput("The download has no file from this student; check the platform.")
    nodes: list[Node] = []
    room = Allowance(2_000, "MB of archives", MB)
    try:
        for own_name, node in parts:
            if isinstance(node, Folder) and not own_name:
                nodes += without_litter("", node.list())
            else:
                nodes.append(replace(node, name=own_name or node.name))
        return read_nodes(name, [_as_if_on_disk(node, room) for node in nodes])
    except Exception as error:  # Damaged bytes raise a dozen unrelated kinds.
        if isinstance(error, UnusableInput) or disk_is_full(error):
            raise
        names = some_of([node.name for _, node in parts], 3)
        raise UnusableInput(
            f"{names} cannot be read from the download; download it again."
        ) from error


def _as_if_on_disk(node: Node, room: Allowance) -> Node:
    if isinstance(node, Folder):
        return Folder(node.name, lambda: [_as_if_on_disk(child, room) for child in node.list()])
    if isinstance(node, File) and node.position is not None:
        return File(node.name, node.size, partial(_open, node, room))
    return node


def _open(file: File, room: Allowance) -> IO[bytes]:
    """An archive is copied to disk first, since it is read in any order and may be large."""
    with file.open() as stream:
        if not kind_of(head := stream.read(HEAD_BYTES)):
            return file.open()
        room.spend(file.size)
        copy = TemporaryFile()  # noqa: SIM115 (the caller closes it)
        copy.write(head)
        shutil.copyfileobj(stream, copy)
    copy.seek(0)
    return copy
