RENAMED = {
    "platforms.gradebook:Gradebook": {
        "column": "compat.kept.platforms:column",
        "points": "compat.kept.platforms:points",
    },
}
