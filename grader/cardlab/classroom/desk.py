"""Names from release 0.1. The code is in worker.py."""

from cardlab.classroom.worker import Graded
from cardlab.classroom.worker import Preview as Reading
from cardlab.classroom.worker import Worker as Desk

__all__ = ["Desk", "Graded", "Reading"]
