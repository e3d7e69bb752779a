MOVED = {
    "classroom.desk": "classroom.worker",
    "classroom.desk:Desk": "classroom.worker:Worker",
    "classroom.desk:Reading": "classroom.worker:Preview",
    "classroom.flags": "report.flags",
    "classroom.pool:Failure": "classroom.pool:LostJob",
    # Now in people/, platforms/ and sheets/.
    "classroom.adjustments": "sheets.adjustments",
    "classroom.canvas": "platforms.canvas",
    "classroom.directory": "people.finder",
    "classroom.download": "platforms.download",
    "classroom.enrolment": "people.enrolment, platforms.export",
    "classroom.gradebook": "platforms.gradebook",
    "classroom.gradebook_rows": "people.matching",
    "classroom.gradescope": "platforms.gradescope",
    "classroom.groups": "people.groups",
    "classroom.matching": "compat.kept.matching",
    "classroom.model": "people.model",
    "classroom.model:Student": "people.model:Submitter",
    "classroom.names": "people.names",
    "classroom.platforms": "platforms.known",
    "classroom.roster": "platforms.roster",
    "classroom.sheet": "sheets.table",
    "classroom.uploads": "platforms.uploads",
}
RENAMED = {
    "classroom.pool:Pool": {"desk": "worker"},
}
