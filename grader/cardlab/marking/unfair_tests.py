"""A sealed test that a student fails is tried on the solution, so its own mistakes are not theirs.

An ordinary suite needs none of this, as all of it is tried before anyone is marked.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing

from cardlab.errors import GraderFault
from cardlab.kit.model import Criterion, Level
from cardlab.marking.model import Outcome, Outcomes
from cardlab.marking.retries import RetriedTests
from cardlab.marking.sandboxes import Sandboxes
from cardlab.marking.suites import Suites
from cardlab.notice import Notice


class UnfairTests:
    def __init__(self, suites: Suites, solution: Callable[[Level, int], Sandboxes]) -> None:
        self._suites, self._solution = suites, solution
        self._tried: dict[tuple[str, str, int], Outcome] = {}

    def among(self, outcomes: Outcomes, levels: Sequence[Level], seed: int) -> Iterator[Notice]:
        """Raises GraderFault if a test's own lines cannot be run. `levels` share an assignment."""
        for level in (each for each in levels if not each.suite and each.name in outcomes):
            failed = [t for t in level.criteria if outcomes[level.name][t.id].status == "failed"]
            self._try(failed, level, levels, seed)
            for test in failed:
                ours = self._tried[level.name, test.id, seed]
                trouble = ours.trouble
                if ours.crashed and trouble and trouble.type and not trouble.frames:
                    raise GraderFault(
                        f"In {level.folder / 'hidden'}, the lines that test_{test.id} sends cannot "
                        f"run on the solution ({trouble.type}: {trouble.message}); correct them."
                    )
                if ours.status != "passed":
                    message = (
                        f'The kit\'s own solution fails "{ours.title}" too, so the mistake may be '
                        "in that test. The instructor should run `grade verify`."
                    )
                    yield Notice("unfair-test", message, review=True)

    def _try(
        self, tests: Sequence[Criterion], level: Level, levels: Sequence[Level], seed: int
    ) -> None:
        if new := [test for test in tests if (level.name, test.id, seed) not in self._tried]:
            with closing(self._solution(level, seed)) as sandboxes:
                tried = RetriedTests(self._suites, sandboxes, levels, seed)
                for test in new:
                    self._tried[level.name, test.id, seed] = tried.outcome(level, test)
