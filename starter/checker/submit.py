"""Builds submission.zip, then opens it again and checks what is really inside."""

import re
import shutil
import zipfile

from . import show
from .course import ROOT, Problem, read_text
from .folder import README, own_files
from .run import DONE, check, scratch_folder
from .terminal import check_command

ZIP = ROOT / "submission.zip"


def submit(levels):
    student = read_student()
    provided = [level.folder / file for level in levels for file in level.provided]
    partial = ZIP.with_suffix(".partial")
    try:
        with zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as packed:
            for path in [README, *sorted(own_files(levels) + provided)]:
                packed.write(path, path.relative_to(ROOT))
        partial.replace(ZIP)
    finally:
        partial.unlink(missing_ok=True)

    with scratch_folder() as copy, zipfile.ZipFile(ZIP) as packed:
        show.say(f"Built submission.zip for {student['Name']}, ID {student['ID']}. It holds:")
        show.say(*packed.namelist(), "", indent="    ")
        show.say("The checks, run on the files in that zip:")
        _copy_given_files(levels, copy)
        packed.extractall(copy)
        results = check([(level, step) for level in levels for step in level.steps], copy)
    show.progress(results)
    if any(result.state != DONE for result in results):
        show.say("", "You can hand in unfinished work. To see what is left:")
        show.say(f"    {check_command()}")
    show.say("", "Nothing has been sent yet. Upload this file where your instructor asks:")
    show.say(f"    {ZIP}", "If you change your work, build the zip again.")


def read_student():
    text, student = read_text(README), {}
    for label in ("Name", "ID"):
        # The answer may be on the line below its label.
        pattern = rf"^\W*(?:\w+ )?{label}[ \t]*[:=]\s*([^\n:=]*\w[^\n:=]*)$"
        found = re.search(pattern, text, re.IGNORECASE | re.MULTILINE)
        student[label] = found[1].strip() if found else ""
    if lacking := [label for label, value in student.items() if not value]:
        raise Problem(
            f"readme.txt has no {' and no '.join(lacking)} yet. Open\n\n    {README}\n\n"
            "fill it in like this, save it, and submit again:\n\n"
            "    Name: Sample Student\n    ID: sample001"
        )
    return student


def _copy_given_files(levels, copy):
    shutil.copytree(ROOT / "checker", copy / "checker")
    for file in ("conftest.py", "pytest.ini"):
        shutil.copyfile(ROOT / file, copy / file)
    for level in levels:
        given = {file: (level.folder / file).read_bytes() for file in level.support}
        given.update({file: text.encode() for file, text in level.extras.items()})
        for file, content in given.items():
            path = copy / level.assignment / file
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
