"""Checks the worked examples in a level's pages against the solution.

This module is a program of its own, which runs in a student's folder with the solutions filled in.
It reads a request as JSON, and writes the stale examples to the file that the request names.
"""

import doctest
import importlib
import io
import json
import random
import re
import runpy
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from cardlab.verify.pages import Page

_SEEDS = (0, 1, 2)


def stale_sessions(pages: Sequence[Page], names: dict[str, Any]) -> Iterator[str]:
    """Reports each wrong example that begins with >>>, unless its output depends on chance."""
    for page in pages:
        # A blank line in place of each fence tells doctest where the output ends.
        text = re.sub(r"(?m)^ *(```|~~~).*", "", page.text)
        try:
            examples = doctest.DocTestParser().get_examples(text, "this page")
        except ValueError as error:
            yield f"{page.name}: {error}."
            continue
        runs = [_outputs(examples, dict(names), seed) for seed in _SEEDS]
        for example, got, *others in zip(examples, *runs, strict=True):
            said = example.exc_msg or example.want
            flags = doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS
            if set(others) == {got} and not doctest.OutputChecker().check_output(said, got, flags):
                place = f"{page.name}, line {page.first_line + example.lineno}"
                yield _contradiction(place, said, got)


def _outputs(examples: Sequence[doctest.Example], names: dict[str, Any], seed: int) -> list[str]:
    random.seed(seed)
    outputs = []
    for example in examples:
        with redirect_stdout(io.StringIO()) as printed:
            try:
                exec(compile(example.source, "<example>", "single"), names)
            except Exception as error:
                print(traceback.format_exception_only(error)[-1], end="")
        outputs.append(printed.getvalue())
    return outputs


def stale_matches(
    pages: Sequence[Page], pattern: str, work_out: Callable[..., object], source: str
) -> Iterator[str]:
    """Reports each wrong example among those that one entry of a level's examples.py matches."""
    regex = re.compile(pattern.replace(" ", r"\s+"))
    matches = [(page, match) for page in pages for match in regex.finditer(page.text)]
    if not matches:
        yield f"{source}: no page has an example like {pattern}; correct or remove that entry."
    for page, match in matches:
        given = match.groupdict()
        said, place = given.pop("result"), page.place(match.start("result"))
        random.seed(_SEEDS[0])
        try:
            result = work_out(**given)
        except Exception as error:
            yield f"{place}: working out this example raised {type(error).__name__}: {error}"
        else:
            if not _agrees(said, result):
                yield _contradiction(place, said, str(result))


def _agrees(said: str, result: object) -> bool:
    """A page may use a typeset minus sign, and `result` may be a pytest.approx."""
    try:
        is_equal = float(said.replace("−", "-")) == result
    except ValueError:
        is_equal = False
    return is_equal or said.split() == str(result).split()


def _contradiction(place: str, said: str, result: str) -> str:
    said, result = (" ".join(text.split()) or "nothing" for text in (said, result))
    return f"{place} says `{said}`, but the solution gives `{result}`."


def _stale(request: dict[str, Any]) -> Iterator[str]:
    pages = [Page(**page) for page in request["pages"]]
    names: dict[str, Any] = {}
    if any(">>>" in page.text for page in pages):
        for module in request["modules"]:
            names |= vars(importlib.import_module(module))
        yield from stale_sessions(pages, names)
    if (path := Path(request["kit"], request["examples"])).exists():
        for pattern, work_out in runpy.run_path(str(path))["EXAMPLES"].items():
            yield from stale_matches(pages, pattern, work_out, request["examples"])


if __name__ == "__main__":
    request = json.load(sys.stdin)
    sys.dont_write_bytecode = True
    sys.path.append(str(Path(request["kit"], "levels", "common")))
    Path(request["answer"]).write_text(json.dumps(list(_stale(request))), "ascii")
