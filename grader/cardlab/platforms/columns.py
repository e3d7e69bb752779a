"""The columns of a gradebook's export that say who the students are."""

from dataclasses import dataclass

# Headings are written as `heading` gives them.
FULL_NAMES = ("student", "fullname", "name", "studentname")
NAME_PARTS = ("firstname", "lastname", "surname")
IDS = ("sisuserid", "sisloginid", "studentid", "sid", "orgdefinedid", "idnumber", "username")
EMAILS = ("email", "emailaddress")
GROUPS = ("group", "groups", "groupname", "team", "teamname")
HEADINGS = (*FULL_NAMES, *NAME_PARTS, *IDS, *EMAILS, "id", "identifier", "section")


@dataclass(frozen=True)
class StudentColumns:
    names: list[int]
    ids: list[int]  # those that a student may know
    groups: list[int]
