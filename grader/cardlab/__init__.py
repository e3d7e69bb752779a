"""An autograder for Python assignments: intake, stage, mark, score, report."""

from cardlab.compat import finder as _finder

__version__ = "0.3.0"

_finder.install()
