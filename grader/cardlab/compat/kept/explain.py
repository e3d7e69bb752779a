"""Release 0.1 explained trouble from the text of the files, and gave an Outcome."""

from collections.abc import Mapping

from cardlab.compat.kept import newer_python as versions
from cardlab.marking.model import Outcome
from cardlab.notice import Notice
from cardlab.runtime import explain as explaining
from cardlab.runtime.program import Program
from cardlab.runtime.trouble import Trouble


def explain(trouble: Trouble, sources: Mapping[str, str], starter: Mapping[str, str]) -> Outcome:
    said = explaining.explain(trouble, Program(sources, starter=starter))
    return Outcome(
        "not_started" if said.unwritten else "failed", message=said.message, place=said.place
    )


def place_of(trouble: Trouble, sources: Mapping[str, str]) -> explaining.Place | None:
    return explaining.place_of(trouble, Program(sources))


def newer_python(trouble: Trouble, sources: Mapping[str, str], python: str) -> Notice | None:
    place = place_of(trouble, sources)
    return versions.newer_python(trouble, place, python) if place else None


def misspelt_methods(sources: Mapping[str, str], starter: Mapping[str, str]) -> str:
    return explaining.misspelt_methods(Program(sources, starter=starter), sources)
