"""A submission, ready to run."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from cardlab.notice import Notice


@dataclass(frozen=True)
class Work:
    """A student's files for one assignment, by path from the assignment's folder."""

    sources: Mapping[str, str]  # Python files under the kit's names, and helpers; none provided
    aliases: Mapping[str, str] = field(default_factory=dict)  # name as imported -> module
    data: Mapping[str, bytes] = field(default_factory=dict)  # other small files that code may open


@dataclass(frozen=True)
class Submission:
    name: str
    student_name: str | None
    student_id: str | None
    digest: str  # SHA-256 of the upload's paths and contents
    work: Mapping[str, Work]  # by assignment; absent when none of its files was found
    notices: tuple[Notice, ...] = ()
