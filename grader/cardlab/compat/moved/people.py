RENAMED = {
    "people.model:Submitter": {"earlier": "other_times", "older": "other_attempts"},
}
