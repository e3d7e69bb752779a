"""What a student receives, made from solutions/ and levels/."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from cardlab.checker.course import MACHINERY, MANIFEST_VERSION, README
from cardlab.course.model import NO_COURSE, Course
from cardlab.errors import UnusableInput
from cardlab.files import write_whole
from cardlab.kit.folders import content_files, data_files, parsed_text
from cardlab.kit.model import Kit, Level
from cardlab.kit.quiz import practice_topics
from cardlab.publish.conditions import levels_set
from cardlab.publish.page import (
    handout_page,
    marking_page,
    pictures_for_students,
    start_page,
    unpacked_sign,
)
from cardlab.publish.steps import lesson_of, steps_of
from cardlab.publish.stubs import stub_of
from cardlab.text import decode

_PACKAGE = Path(__file__).resolve().parents[1]
_SHARED_WITH_STUDENTS = ("runtime/**/*.py", "checker/**/*.py")


def starter_files(
    kit: Kit,
    levels: Sequence[Level] | None = None,
    notebooks: bool = False,
    workbench: bool = False,
    course: Course = NO_COURSE,
    standalone: bool = False,
) -> dict[str, bytes]:
    """The starter's files, by relative path.

    A file that students edit comes with only one level, so a later zip never replaces their work.
    `notebooks` and `workbench` say whether the pages should link to those. With `standalone`,
    each handout holds the page on marking, for a reader who cannot follow links.
    """
    chosen = kit.levels if levels is None else levels
    fixed = content_files(_PACKAGE / "publish/starter_files")
    files: dict[str, str | bytes] = {path.name: _read(path) for path in fixed}
    start = kit.root / "levels/START-HERE.md"
    if not start.exists() and (kit.root / "student").is_dir():  # a kit of release 0.1
        start = kit.root / "student" / start.name
        files[README] = _read(start.with_name(README))
    files["START-HERE.html"] = start_page(_read(start), kit, chosen, notebooks, workbench, course)
    files["MARKING.html"] = marking_page(kit, chosen, course)
    in_course = levels_set(kit, course, chosen)
    not_set = [level for level in kit.levels if level not in in_course]
    left_out = _todos(not_set) - _todos(in_course)
    if in_course[0] not in chosen:
        del files[README]  # the student may have filled theirs in; check.py makes a missing one
    for level in chosen:
        for name, text in _level_files(kit, level, notebooks, course, standalone, left_out):
            if files.setdefault(name, text) != text:
                raise UnusableInput(f"{level.folder}: there is another {name}; rename one of them.")
    return {
        name: each.encode() if isinstance(each, str) else each
        for name, each in sorted(files.items())
    }


def machinery_files() -> dict[str, bytes]:
    """The code behind check.py. In a checkout, starter/ finds it in the package instead."""
    paths = sorted(path for pattern in _SHARED_WITH_STUDENTS for path in _PACKAGE.glob(pattern))
    files = {
        f"{MACHINERY}/cardlab/{path.relative_to(_PACKAGE).as_posix()}": _read(path).encode()
        for path in paths
    }
    return {f"{MACHINERY}/cardlab/__init__.py": b"", **files}


def stale_paths(folder: Path, files: Mapping[str, bytes]) -> list[str]:
    """The paths at which `folder` differs from `files`: changed, missing or left over."""
    found = {p.relative_to(folder).as_posix(): p.read_bytes() for p in content_files(folder)}
    return sorted(name for name in {*found, *files} if found.get(name) != files.get(name))


def write_starter(kit: Kit) -> list[str]:
    """Make starter/ hold exactly the starter files. Returns the paths that changed."""
    folder, files = kit.root / "starter", starter_files(kit)
    stale = stale_paths(folder, files)
    for name in sorted(stale, key=lambda name: name in files):  # Files that are left over go first.
        if name in files:
            write_whole(folder / name, files[name])
        else:
            (folder / name).unlink()
    return stale


def _level_files(
    kit: Kit, level: Level, notebooks: bool, course: Course, standalone: bool, left_out: set[str]
) -> Iterator[tuple[str, str | bytes]]:
    assignment = kit.assignments[level.assignment]
    siblings = [other for other in kit.levels if other.assignment == level.assignment]
    earlier = siblings[: siblings.index(level)]
    stubs = {file: _stub(kit, level, file, left_out) for file in level.files}
    provided = {file: assignment.provided[file] for file in level.provided}
    extras = {} if earlier else dict(assignment.extras)
    support = {path.name: _read(path) for path in sorted(level.folder.glob("public/[!.]*.py"))}
    data = data_files(level.folder)
    handout = f"handout_{level.folder.name}.html"
    page = handout_page(
        _read(level.folder / "handout.md"), kit, level, notebooks, course, standalone
    )
    for file, text in [*stubs.items(), *provided.items(), *extras.items(), *support.items()]:
        yield f"{level.assignment}/{file}", text
    for file, content in data.items():
        yield f"{level.assignment}/{file}", content
    yield f"{level.assignment}/{handout}", page
    yield unpacked_sign(level)

    steps = steps_of(level)
    written = [file for other in [*earlier, level] for file in other.files]
    for step in steps:
        step["lesson"] = lesson_of(kit, level, step["lesson"]) if notebooks else ""
        if step["file"] not in written:
            raise UnusableInput(
                f"{level.folder}: the step {step['name']} names {step['file']}, which students "
                f"do not write; use one of {', '.join(written)}."
            )
    manifest = {
        "version": MANIFEST_VERSION,
        "name": level.name,
        "title": level.title,
        "order": level.order,
        "letter": level.letter and course.letters,
        "pass_mark": float(level.pass_mark),
        "assignment": level.assignment,
        "needs": [other.name for other in earlier],
        "handout": handout,
        "steps": steps,
        "support": [*support, *data],
        "stubs": stubs,
        "provided": provided,
        "extras": extras,
        "causes": [] if earlier else [cause._asdict() for cause in assignment.causes],
        "pictures": pictures_for_students(kit).without_style(),
        "practice": practice_topics(kit, level),
    }
    yield f"{MACHINERY}/levels/{level.folder.name}.json", json.dumps(manifest, indent=1) + "\n"


def _todos(levels: Sequence[Level]) -> set[str]:
    return {step["todo"] for level in levels for step in steps_of(level)}


def _stub(kit: Kit, level: Level, file: str, left_out: set[str]) -> str:
    solution = kit.assignments[level.assignment].solution[file]
    parsed_text(solution, str(kit.root / "solutions" / level.assignment / file))  # Names any error.
    return stub_of(solution, left_out)


def _read(path: Path) -> str:
    if not path.is_file():
        raise UnusableInput(f"{path} is missing, and students need it; write or restore it.")
    return decode(path.read_bytes())
