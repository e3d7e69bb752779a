"""Parts of the mending of release 0.2, which let the tests choose among guesses."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cardlab.kit.model import Level
from cardlab.marking.mending import Mender
from cardlab.marking.model import Outcomes
from cardlab.marking.sandboxes import Sandboxes
from cardlab.runtime.mending import rewrites
from cardlab.runtime.mending.mend import Change, Mends, Suspect


@dataclass(frozen=True)
class Marked:
    outcomes: Outcomes
    ran_away: bool
    own_tests: int


class Mending(Mender):
    def __init__(
        self,
        sources: Mapping[str, str],
        levels: Sequence[Level],
        mark: Callable[[Mends], Marked],
        find_suspects: Callable[[Mapping[str, str], Mapping[str, int]], list[Suspect]],
    ) -> None:
        super().__init__(sources, levels, lambda mends: mark(mends).outcomes, find_suspects)


class Verdict(NamedTuple):
    points: float
    failures: frozenset[str]
    ran_away: bool = False


def search(
    propose: Callable[[Mends], Sequence[Suspect]], judge: Callable[[Mends], Verdict], trials: int
) -> Mends:
    """Failures that are only text point to no slip, so each suspect is tried in turn."""
    kept: Mends = ()
    for _ in range(trials):
        ways = (each.ways[0] for each in propose(kept) if each.ways)
        way = next((way for way in ways if judge(kept + way).points > judge(kept).points), ())
        if not way:
            break
        kept += way
    return kept


def around(source: str, error_at: int) -> Iterator[rewrites.LineRewrite]:
    line = source.split("\n")[error_at]
    for each in (*rewrites.evident(line, ()), *rewrites.punctuation(line, ())):
        yield each.about, {error_at: each.text}


@property  # type: ignore[misc]
def ran_away(self: Sandboxes) -> bool:
    return bool(self._runaways.files)


@property  # type: ignore[misc]
def own_tests_found(self: Sandboxes) -> int:
    return sum(results.found for results in self._own_test_results.values())


def line_added(file: str, source: str, after_line: int, text: str) -> Change:
    lines = source.split("\n")
    if after_line < len(lines) and not lines[after_line].strip():
        return Change(file, after_line + 1, lines[after_line], text)
    if not after_line:
        return Change(file, 1, lines[0], f"{text}\n{lines[0]}")
    return Change(file, after_line, lines[after_line - 1], f"{lines[after_line - 1]}\n{text}")
