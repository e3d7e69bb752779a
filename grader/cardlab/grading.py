"""Marking and scoring together, ready for any number of submissions."""

from collections.abc import Sequence

from cardlab.kit.model import Kit, Level
from cardlab.marking.runner import Runner
from cardlab.sandbox.launcher import Launcher
from cardlab.score.model import Score
from cardlab.score.scoring import score_of
from cardlab.settings import Settings
from cardlab.stage.model import Submission


class Grader:
    """Use it in a `with` block. Opening it is the slow part, so keep it for a whole class."""

    def __init__(
        self, kit: Kit, settings: Settings, launcher: Launcher | None = None, trusted: bool = False
    ) -> None:
        """A `launcher` that was started earlier saves time. It is closed with the Grader.

        Only the kit's own programs may be `trusted`. Code that several of them share is run once.
        """
        self._kit, self._seed, self._strict = kit, settings.seed, settings.strict
        self._levels = kit.choose(settings.levels)
        self._runner = Runner(kit, settings, launcher, trusted)

    def __enter__(self) -> "Grader":
        return self

    def __exit__(self, *exception: object) -> None:
        self._runner.close()

    def grade(
        self,
        submission: Submission,
        levels: Sequence[Level] = (),
        seed: int | None = None,
        strict: bool = False,
        show_runs: bool = True,
    ) -> Score:
        """The other arguments override the settings, for this submission only.

        Without `show_runs` it is quicker, and gives the same marks with no traces or causes.
        """
        levels, seed = levels or self._levels, self._seed if seed is None else seed
        mend = not (strict or self._strict)
        results = self._runner.run(submission, levels, seed, mend, show_runs)
        return score_of(submission, results, self._kit, levels, seed)
