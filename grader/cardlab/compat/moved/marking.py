RENAMED = {
    "marking.driver:StudentCode": {"bench": "sandboxes"},
    "marking.retries:Marking": {"bench": "sandboxes"},
}
