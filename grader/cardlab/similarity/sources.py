"""The kit's own programs, which anyone can find and copy."""

from collections.abc import Iterator

from cardlab.kit.model import Kit
from cardlab.report.listing import read_code
from cardlab.similarity.model import ComparedProgram


def kit_programs(kit: Kit) -> Iterator[ComparedProgram]:
    found = (path for name in kit.assignments for path in kit.root.glob(f"examples/**/{name}/"))
    for folder in [kit.root / "solutions", *sorted({path.parent for path in found})]:
        place = folder.relative_to(kit.root).as_posix()
        yield ComparedProgram(
            f"kit/{place}", f"the kit's {place}", read_code(folder, kit), in_class=False
        )
