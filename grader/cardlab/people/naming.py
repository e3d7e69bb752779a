"""What the names and IDs in a platform's download say about people."""

import re

from cardlab.people.enrolment import Enrolled
from cardlab.people.model import Person, Submitter


class Naming:
    """How to tell a group from a student. A platform overrides whatever differs for it."""

    ids_are_private = False  # whether its IDs mean nothing to another platform's gradebook
    ids_are_student_ids = False  # whether its IDs are those that students write in a readme

    def is_a_group(self, person: Person) -> bool:
        """Whether the name alone shows that a group handed the work in."""
        return bool(re.match(r"(team|group)(?![a-z])", person.name, re.I))

    def is_a_group_with_id_of(self, person: Person, member: Enrolled) -> bool:
        """Whether the work is a group's, although its ID is that of one member."""
        return False

    def group_in_name(self, person: Person, member: Enrolled) -> str:
        """The group's name, if each member has a copy of the work that is named after both."""
        return ""

    def may_be_a_groups_id(self, student: Submitter, entry: Enrolled) -> bool:
        """Whether the submission may have this student's ID only by chance."""
        return False
