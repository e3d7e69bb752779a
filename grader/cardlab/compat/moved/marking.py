MOVED = {
    "marking.assignment:AssignmentMarking": "marking.assignment:AssignmentGrader",
    "marking.retries:Marking": "marking.retries:RetriedTests",
    "marking.newer_python:newer_python": "compat.kept.newer_python:newer_python",
    "marking.mending:Marked": "compat.kept.mending:Marked",
    "marking.mending:Mending": "compat.kept.mending:Mending",
}
RENAMED = {
    "marking.sandboxes:Sandboxes": {
        "ran_away": "compat.kept.mending:ran_away",
        "own_tests_found": "compat.kept.mending:own_tests_found",
    },
    "marking.driver:StudentCode": {"bench": "sandboxes"},
    "marking.retries:RetriedTests": {"bench": "sandboxes"},
}
