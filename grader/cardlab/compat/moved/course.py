MOVED = {
    "course.final:Timing": "compat.kept.final:Timing",
    "course.final:counted_times": "compat.kept.final:counted_times",
    "course.final:final_mark": "compat.kept.final:final_mark",
}
RENAMED = {
    "course.model:Course": {
        "days_late": "compat.kept.final:days_late",
        "extended": "compat.kept.final:extended",
    },
}
