MOVED = {
    "runtime.mending.mend:line_added": "compat.kept.mending:line_added",
    "runtime.mending.rewrites:around": "compat.kept.mending:around",
    "runtime.mending.search": "compat.kept.mending",
    "runtime.mending.syntax:Reading": "runtime.mending.reading:Reading",
}
