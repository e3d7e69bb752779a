"""Makes sure that the folder on disk can be checked."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

from cardlab.checker.course import README, CannotCheck, CourseFolder, LevelManifest
from cardlab.checker.terminal.commands_to_type import python


def restore_missing_files(
    root: Path, course: CourseFolder, levels: Sequence[LevelManifest]
) -> Iterator[str]:
    """Writes each missing file afresh, and yields a note on it. No existing file is changed."""
    present = {level.name for level in course.levels}
    for level in levels:
        if lacking := [name for name in level.needs if name not in present]:
            raise CannotCheck(
                f"Level {level.name} builds on level {' and '.join(lacking)}, which this folder "
                "does not have.\nUnpack this part's zip into the folder where you did the earlier "
                "work; it will not\nreplace anything that you wrote. Put the zip in that folder "
                f"and, with its real name, type:\n\n    {python()} -m zipfile -e NAME.zip .\n\n"
                "Then run the check.py in that folder."
            )
    # The zips of later parts have no readme, which might replace one that is filled in.
    if not (root / README).exists():
        (root / README).write_text("Name:\nID:\n", encoding="ascii")
    needed = {name for level in levels for name in [level.name, *level.needs]}
    for level in (level for level in course.levels if level.name in needed):
        for file in level.support:
            if not (root / level.assignment / file).is_file():
                raise CannotCheck(
                    f"{level.assignment}/{file} is missing. Unpack the course's zip somewhere "
                    "else, and copy that file back."
                )
        for file, text in {**level.stubs, **level.provided, **level.extras}.items():
            if not (path := root / level.assignment / file).exists():
                path.write_text(text, encoding="utf-8")
                yield (
                    f"{level.assignment}/{file} was missing, so here is a fresh one. If you have "
                    "moved or renamed yours, put it back in its place."
                )
