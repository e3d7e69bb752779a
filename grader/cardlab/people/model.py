"""Who handed in what."""

from dataclasses import dataclass, field, replace
from datetime import datetime

from cardlab.notice import Notice
from cardlab.people.names import same_name


@dataclass(frozen=True)
class Person:
    """A student as the download names them."""

    platform: str  # "folder" when the name of a file or folder is all there is
    label: str  # tells two students apart, and stays the same from one download to the next
    name: str = ""
    id: str = ""
    email: str = ""
    # A student's folder may be named after a hash of the repr, so the rest stay out of the repr.
    group: str = field(default="", repr=False)  # the name of the group whose work they share
    number: str = field(default="", repr=False)  # the platform's own, if no gradebook has it
    group_label: str = field(default="", repr=False, compare=False)  # the group's own `label`

    @property
    def account(self) -> str:
        """An ID that stays the same when the student's name changes; empty if there is none."""
        return self.number or self.id


@dataclass(frozen=True)
class Part:
    """One file or folder of an attempt."""

    person: Person
    source: str  # its path in the download; empty when the download lacks it
    name: str  # as the student named it; empty for a folder that holds the whole attempt
    time: datetime | None = None
    attempt: str = ""  # the same for parts that were handed in together
    late: bool = False
    serial: int = 0  # the platform's number for the file, which is greater for a later upload
    earlier: tuple[datetime, ...] = ()  # attempts whose files the platform leaves out
    reply_to: str = ""  # what the platform's bulk upload wants feedback on this part to be named


@dataclass(frozen=True)
class Submitter:
    """A student, with what they handed in."""

    key: str  # the name of their folder in students/
    person: Person
    parts: tuple[Part, ...]  # the latest attempt
    late: bool = False
    notices: tuple[Notice, ...] = ()
    readme_name: str = ""
    readme_id: str = ""
    time: datetime | None = None
    # Each other attempt's time, and whether the platform calls it late.
    other_times: tuple[tuple[datetime | None, bool], ...] = ()
    other_attempts: tuple[tuple[Part, ...], ...] = ()  # those whose files the download holds

    @property
    def name(self) -> str:
        """The platform's name. One such as "doejane" is spelt as in a readme that agrees."""
        if " " not in self.person.name and same_name(self.person.name, self.readme_name):
            return self.readme_name
        return self.person.name or self.readme_name or self.person.label

    @property
    def id(self) -> str:
        return self.person.id or self.readme_id

    @property
    def sources(self) -> list[str]:
        return [str(part.serial or part.source) for part in self.parts] or [self.key]

    @property
    def hand_in(self) -> tuple[str, ...]:
        """Equal for the members of a group, unless they handed in no file."""
        return (self.person.group,) if self.person.group and self.parts else tuple(self.sources)

    def noting(self, code: str, message: str, review: bool = True) -> "Submitter":
        return replace(self, notices=(*self.notices, Notice(code, message, review)))
