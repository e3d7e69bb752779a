"""An autograder for Python assignments: intake, stage, run, score, report."""

__version__ = "0.2.0"
