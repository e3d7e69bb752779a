"""Puts a drafted kit together, and tries it before any of it is kept."""

import ast
import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from cardlab.drafting import pages, rubric
from cardlab.drafting.guides import with_guides
from cardlab.drafting.originals import Originals, originals, python_of
from cardlab.errors import UnusableInput
from cardlab.files import write_whole
from cardlab.kit.folders import GIVEN_FOLDER, parsed
from cardlab.kit.load import VERSION, load_kit
from cardlab.kit.model import Kit
from cardlab.marking.interpreters import compile_kit
from cardlab.marking.ordinary import outputs_of, tried_on_solution
from cardlab.marking.sandboxes import Sandboxes
from cardlab.publish.handout import handout_files
from cardlab.publish.kit_copy import copy_kit, refuse_if_in_use
from cardlab.publish.mentions import mentions_in
from cardlab.publish.starter import write_starter
from cardlab.publish.stubs import stub_of
from cardlab.sandbox.compiler import Compiler
from cardlab.sandbox.launcher import Launcher
from cardlab.stage.model import Work
from cardlab.text import decode, in_a_list

_TAKEN = ("common", "checker", "notebooks", "venv", "env")  # Folders that mean something else.


def draft_kit(
    target: Path,
    solution: Sequence[Path] = (),
    tests: Sequence[Path] = (),
    given: Sequence[Path] = (),
    seconds: float = 1,
) -> Kit:
    """Makes `target` a kit with one level, or leaves it alone. With no files, it is an example."""
    refuse_if_in_use(target)
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder).resolve() / "kit"
        if not solution:
            solution, tests = [root.with_name("ages.py")], [root.with_name("test_ages.py")]
            write_whole(solution[0], (pages.TEMPLATES / "example_solution.txt").read_bytes())
            write_whole(tests[0], (pages.TEMPLATES / "example_tests.txt").read_bytes())
        files = originals(solution, tests, given)
        try:
            _draft(root, files, seconds)
        except UnusableInput as error:
            raise UnusableInput(_about_the_originals(str(error), root, files)) from error
        copy_kit(root, target)
    return load_kit(target)


def _draft(root: Path, files: Originals, seconds: float) -> None:
    stems = [re.sub(r"\W", "_", Path(file).stem) for file in files.solution]
    name = f"{stems[0]}_work" if stems[0] in _TAKEN else stems[0]
    title = in_a_list(stems).replace("_", " ").capitalize()
    provided = python_of(files.given)
    settings = rubric.settings_text(title, [*files.solution], [*provided], seconds)
    for file, content in _contents(name, title, files):
        write_whole(root / file, content)
    # Tests can be collected only from a kit that loads, so the first rubric has a stand-in.
    path = root / "levels" / name / "rubric.toml"
    write_whole(path, f"{settings}all.points = 100\n")
    write_starter(load_kit(root))
    with closing(Launcher(None)) as launcher:
        compiler = Compiler(launcher)
        _remove_old_outputs(load_kit(root), launcher, compiler)
        kit = load_kit(root)
        tests = tried_on_solution(kit.levels[0], _solution(kit, launcher, compiler))
    if not tests:
        raise UnusableInput(
            "--tests holds no test that runs; give pytest or unittest files, in which each test's "
            "name starts with `test`."
        )
    write_whole(path, settings + rubric.tests_text(kit, tests))
    kit = load_kit(root)
    write_starter(kit)
    handout_files(kit, kit.levels)  # This runs the leak check.


def _contents(name: str, title: str, files: Originals) -> Iterator[tuple[str, str | bytes]]:
    level, provided = f"levels/{name}", python_of(files.given)
    tested = mentions_in(map(parsed, python_of(files.hidden).values()))
    modules = map(parsed, [*files.solution.values(), *provided.values()])
    shared = mentions_in(n for each in modules for n in each.body if isinstance(n, ast.ImportFrom))
    stubs = {}
    for file, path in files.solution.items():
        source = decode(path.read_bytes())
        source = with_guides(source, tested.names, shared.names, tested.quotes(file))
        stubs[file] = stub_of(source)
        yield f"solutions/{name}/{file}", source
    for file, path in files.given.items():
        folder = f"solutions/{name}" if file in provided else f"{level}/{GIVEN_FOLDER}"
        yield f"{folder}/{file}", path.read_bytes()
    for file, path in files.hidden.items():
        yield f"{level}/hidden/{file}", path.read_bytes()
    checks, steps = pages.first_checks(stubs)
    yield f"{level}/public/test_public_{name}.py", checks
    yield f"{level}/public/steps.toml", steps
    yield f"{level}/handout.md", pages.handout(title, stubs)
    yield "levels/START-HERE.md", pages.start_page()
    yield "levels/MARKING.md", (pages.TEMPLATES / "MARKING.md").read_bytes()
    yield "levels/kit.toml", f"version = {VERSION}\n"


def _solution(kit: Kit, launcher: Launcher, compiler: Compiler) -> Sandboxes:
    (assignment,) = kit.assignments.values()
    compile_kit(kit, compiler)
    return Sandboxes(launcher, compiler, assignment, Work(assignment.solution), 0)


def _remove_old_outputs(kit: Kit, launcher: Launcher, compiler: Compiler) -> None:
    """Removes data files that the solution writes, which would pass for a student's own output."""
    (level,), (assignment,) = kit.levels, kit.assignments.values()
    assert level.suite
    if data := {*assignment.data, *level.suite.data}:
        for path in data.intersection(outputs_of(level, _solution(kit, launcher, compiler))):
            for folder in (GIVEN_FOLDER, "hidden"):
                (level.folder / folder / path).unlink(missing_ok=True)


def _about_the_originals(message: str, root: Path, files: Originals) -> str:
    """The message, naming the instructor's own files, as the draft's copies will be gone."""
    for name, path in files.hidden.items():
        for copy in root.glob("levels/*/hidden"):
            message = message.replace(str(copy / name), str(path))
    return message.replace(f"{root}/", "").replace("'seconds' in the rubric", "--seconds")
