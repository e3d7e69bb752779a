MOVED = {
    "score.model:Student": "score.model:StudentRecord",
}
