"""Small changes to a submission, and short views of its score."""

from textwrap import dedent, indent


def _path(files, file):
    return next((path for path in files if path.endswith(f"/{file}")), f"solitaire/{file}")


def replaced(files, file, old, new):
    path = _path(files, file)
    assert files[path].decode().count(old) == 1
    return files | {path: files[path].decode().replace(old, new).encode()}


def written(files, file, text):
    return files | {_path(files, file): dedent(text).encode()}


def appended(files, file, text):
    path = _path(files, file)
    return files | {path: files[path] + dedent(text).encode()}


def prepended(files, file, text):
    path = _path(files, file)
    return files | {path: dedent(text).encode() + files[path]}


def without(files, *names):
    return {path: data for path, data in files.items() if path.rpartition("/")[2] not in names}


def in_display(files, code):
    """Deck.display runs `code` first. At level C, one test of 3 points reaches it."""
    body = indent(dedent(code).strip("\n"), " " * 8).lstrip()
    return replaced(files, "deck.py", "print(str(self))", f"{body}\n        print(str(self))")


def marks(score):
    return {name: level["score"] for name, level in score["levels"].items()}


def results(score, level):
    return {test["id"]: test for test in score["levels"][level]["tests"]}


def failed(score, level):
    return {name for name, test in results(score, level).items() if test["outcome"] != "passed"}


def flags(score):
    return {notice["code"] for notice in score["notices"] if notice["review"]}


FULL = {"C": 100, "B": 100, "A": 100, "acey": 100}
