"""Runs a kit's own programs in a student's folder. They are trusted, and so not confined."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from cardlab.errors import UnusableInput
from cardlab.files import write_whole
from cardlab.kit.model import Kit, Level
from cardlab.runtime.outline import is_script
from cardlab.stage.model import Submission
from cardlab.verify.pages import pages_of

_SECONDS = 300
_ANSWER = "answer.json"


@contextmanager
def students_folder(starter: Mapping[str, bytes], submission: Submission) -> Iterator[Path]:
    files: dict[str, str | bytes] = dict(starter)
    for assignment, work in submission.work.items():
        files |= {f"{assignment}/{file}": text for file, text in work.sources.items()}
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            write_whole(Path(folder, name), content)
        yield Path(folder)


def failed_public_tests(kit: Kit, levels: Sequence[Level], folder: Path) -> list[str]:
    in_kit = {
        f"{level.assignment}/{path.name}": kit.path_of(path)
        for level in levels
        for path in sorted(level.folder.glob("public/test_*.py"))
    }
    if not in_kit:
        return []
    as_json = ["-ppytest_jsonreport.plugin", "--json-report", f"--json-report-file={_ANSWER}"]
    report = _run(folder, "The public tests", ["pytest", "-q", *as_json, *in_kit])
    failures = [
        f"{in_kit.get(each['nodeid'], each['nodeid'])}: {each['longrepr'].splitlines()[-1]}"
        for each in report.get("collectors", [])
        if each["outcome"] == "failed"
    ]
    for test in report["tests"]:
        file, _, name = test["nodeid"].partition("::")
        for stage in (test.get(each, {}) for each in ("setup", "call", "teardown")):
            if stage.get("outcome") == "failed":
                message = stage.get("crash", {}).get("message") or stage["longrepr"]
                summary = " ".join(message.partition("\n  \n")[0].split())
                failures.append(
                    f"{in_kit[file]}, line {test['lineno'] + 1}, {name}: {summary:.200}"
                )
    if report["exitcode"] and not failures:
        failures.append(f"pytest ended with status {report['exitcode']}.")
    return failures


def stale_examples(kit: Kit, level: Level, folder: Path) -> list[str]:
    assignment = kit.assignments[level.assignment]
    importable = [f for f in assignment.solution if not is_script(assignment.starter.get(f, ""))]
    request = {
        "kit": str(kit.root),
        "examples": kit.path_of(level.folder / "examples.py"),
        "pages": [asdict(page) for page in pages_of(kit, level)],
        "modules": [Path(file).stem for file in [*assignment.provided, *importable]],
        "answer": _ANSWER,
    }
    what = f"The examples of level {level.name}"
    program = ["cardlab.verify.worked_examples"]
    return list(_run(folder / level.assignment, what, program, json.dumps(request)))


def _run(folder: Path, what: str, module: list[str], request: str = "") -> Any:
    """Runs `python -m` in `folder`, and returns the JSON that the module writes to _ANSWER."""
    (folder / _ANSWER).unlink(missing_ok=True)
    try:
        run = subprocess.run(
            [sys.executable, "-m", *module],
            cwd=folder,
            env=os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_ADDOPTS": ""},
            input=request.encode(),
            capture_output=True,
            timeout=_SECONDS,
        )
    except subprocess.TimeoutExpired as error:
        raise UnusableInput(f"{what} did not end; look for an endless loop.") from error
    if not (folder / _ANSWER).exists():
        last_lines = run.stderr.decode(errors="replace").strip().splitlines()[-4:]
        raise UnusableInput(f"{what} could not be run: {' '.join(' '.join(last_lines).split())}")
    return json.loads((folder / _ANSWER).read_bytes())
