"""Builds workbench.html: the page, Python, pytest and the course, in one file."""

import gzip
import json
import os
import subprocess
from base64 import b64encode
from collections.abc import Iterator, Sequence
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from cardlab.checker.course import MACHINERY, CourseFolder
from cardlab.course.model import NO_COURSE, Course
from cardlab.errors import GraderFault
from cardlab.kit.load import default_root
from cardlab.kit.model import Kit, Level
from cardlab.publish.handout import notebook_helpers
from cardlab.publish.leaks import refuse_leaks
from cardlab.publish.page import pictures_for_students
from cardlab.publish.starter import machinery_files, starter_files
from cardlab.publish.zips import zip_of
from cardlab.report.pages import render
from cardlab.runtime.questions.model import RULES
from cardlab.text import decode
from cardlab.workbench.licences import licences
from cardlab.workbench.packages import node_modules, node_program

_HERE = Path(__file__).resolve().parent
# pytest and what it needs. They are pure Python, so the installed copies run in a browser too.
PYTHON_PACKAGES = ("pytest", "pluggy", "iniconfig", "packaging", "pygments")
_LEXERS = ("__init__", "_mapping", "python", "diff")


def workbench_page(kit: Kit, levels: Sequence[Level], course: Course = NO_COURSE) -> str:
    """The page for `levels` and those that they build on. Raises UnusableInput on a leak."""
    contents = course_of(kit, levels, course)
    files = notebook_helpers(kit)
    for level in contents["levels"]:
        for path, text in (level["stubs"] | level["given"]).items():
            files[path] = text.encode(errors="surrogateescape")
    refuse_leaks(kit, files)
    packages = node_modules()
    pyodide = packages / "pyodide"
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    compressed = {
        "wasm": (pyodide / "pyodide.asm.wasm").read_bytes(),
        "library": (pyodide / "python_stdlib.zip").read_bytes(),
        "lock": json.dumps(lock).encode(),
        "modules": zip_of(python_modules(kit)),
    }
    payload = {name: gzip.compress(data, 6, mtime=0) for name, data in compressed.items()}
    payload["worker"] = _bundle("worker.ts", packages)
    return render(
        "workbench.html",
        course=contents,
        script=b64encode(_bundle("main.ts", packages)).decode(),
        payload={name: b64encode(data).decode() for name, data in payload.items()},
        licences=licences(packages, PYTHON_PACKAGES),
    )


def course_of(kit: Kit, levels: Sequence[Level], course: Course = NO_COURSE) -> dict[str, Any]:
    """The course, as page/course.ts describes it."""
    shown = kit.with_earlier(levels)
    folder = CourseFolder(starter_files(kit, shown, course=course, standalone=True))
    kit_name = "the standard kit" if kit.root == default_root() else f"the kit {kit.root.name}"
    return {
        "id": course.name or kit_name,
        "title": course.name or "Workbench",
        "levels": [_level_of(kit, folder, level) for level in shown],
        "pictureStyle": pictures_for_students(kit).style,
        "practiceRules": RULES,
    }


def python_modules(kit: Kit) -> dict[str, bytes]:
    """Everything that the page's Python can import besides its standard library."""
    ours = machinery_files() | notebook_helpers(kit)
    modules = {path.removeprefix(f"{MACHINERY}/"): content for path, content in ours.items()}
    for path in [_HERE / "__init__.py", *_HERE.glob("bridge/*.py")]:
        modules[path.relative_to(_HERE.parents[1]).as_posix()] = path.read_bytes()
    return dict(sorted([*modules.items(), *_installed_sources()]))


def _level_of(kit: Kit, course: CourseFolder, source: Level) -> dict[str, Any]:
    level, folder = course.level(source.name), f"{source.assignment}/"
    given = [folder + f for f in (*level.provided, *level.extras, *level.support, level.handout)]
    given += [f"{MACHINERY}/levels/{source.folder.name}.json"]
    texts = {path: course.text(path) for path in given}
    for path in (folder + file for file in level.support if not file.endswith(".py")):
        # A data file reaches the program byte for byte, whatever its encoding.
        texts[path] = course.files[path].decode(errors="surrogateescape")
    for earlier in kit.with_earlier([source]):
        if (script := earlier.folder / "watch.py").is_file():
            texts[f"{MACHINERY}/watch/{level.name}.py"] = decode(script.read_bytes())
    return {
        "name": level.name,
        "title": level.title,
        "order": level.order,
        "assignment": level.assignment,
        "handout": folder + level.handout,
        "watchable": f"{MACHINERY}/watch/{level.name}.py" in texts,
        "practisable": bool(level.practice),
        "steps": [
            {"name": step.title, "todo": step.todo, "path": folder + step.file, "hints": step.hints}
            for step in level.steps
        ],
        "stubs": {folder + file: text for file, text in level.stubs.items()},
        "given": texts,
        "extras": [folder + file for file in level.extras],
    }


def _installed_sources() -> Iterator[tuple[str, bytes]]:
    for name in PYTHON_PACKAGES:
        for file in distribution(name).files or ():
            # Pygments knows hundreds of languages, but pytest uses only Python and diffs.
            is_spare = file.parent.name == "lexers" and file.stem not in _LEXERS
            if (file.suffix == ".py" or file.name == "METADATA") and not is_spare:
                yield file.as_posix(), file.read_binary()


def _bundle(entry: str, packages: Path) -> bytes:
    """One of page/'s modules with all that it imports. Pyodide's parts for Node are never run."""
    options = ["--bundle", "--minify", "--format=esm", "--target=es2022", "--external:node:*"]
    command = [node_program("node"), str(packages / "esbuild/bin/esbuild"), entry, "--external:ws"]
    done = subprocess.run(
        [*command, *options],
        cwd=_HERE / "page",
        env={**os.environ, "NODE_PATH": str(packages)},
        capture_output=True,
    )
    if done.returncode:
        raise GraderFault(f"The workbench's {entry} could not be bundled: {decode(done.stderr)}")
    return done.stdout
