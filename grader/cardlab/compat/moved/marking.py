MOVED = {
    "marking.newer_python:newer_python": "compat.kept.newer_python:newer_python",
}
RENAMED = {
    "marking.driver:StudentCode": {"bench": "sandboxes"},
    "marking.retries:Marking": {"bench": "sandboxes"},
}
