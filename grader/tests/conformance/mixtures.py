"""A check is slow, so accepted habits share a program. If it fails, each is tried alone."""

from difflib import SequenceMatcher

from conformance.cases import CASES

ACCEPTED = {name: case for name, case in CASES.items() if not (case.fails_with or case.would_crash)}


def lines_changed(files, case):
    """The new text of each line that a case changes, by its path and position."""
    changes = {}
    for path, data in case.change(files).items():
        if path not in files:
            changes[path, 0] = data
        old, new = files.get(path, data).splitlines(True), data.splitlines(True)
        for kind, start, end, first, last in SequenceMatcher(None, old, new).get_opcodes():
            if kind != "equal":
                added = b"".join(new[first:last] + old[start : start + (kind == "insert")])
                changes |= {(path, n): b"" for n in range(start, end)} | {(path, start): added}
    return changes


def mixtures(files, cases):
    """Programs that each have as many of the cases as can be had without two on one line."""
    waiting = [(case, lines_changed(files, case)) for case in cases]
    while waiting:
        mixed, changes = [], {}
        for case, own in list(waiting):
            if changes.keys().isdisjoint(own):
                waiting.remove((case, own))
                mixed, changes = [*mixed, case], changes | own
        program = dict(files)
        for path in {path for path, _ in changes}:
            lines = [*files.get(path, b"").splitlines(True), b""]
            program[path] = b"".join(changes.get((path, n), line) for n, line in enumerate(lines))
        yield mixed, sorted({level for case in mixed for level in case.levels.split()}), program
