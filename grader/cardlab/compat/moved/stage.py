MOVED = {
    "stage.attempts:Place": "stage.attempts:WorkFolder",
    "stage.gather:Survey": "stage.gather:Layout",
    "stage.imports": "runtime.imports",
    "stage.readme:Student": "stage.readme:Author",
}
RENAMED = {
    "stage.gather:Layout": {"landmarks": "work_folders"},
    "stage.gather:gather": {"survey": "layout"},
    "stage.notices:about_lookalikes": {"survey": "layout"},
    "stage.notices:about_provided": {"survey": "layout"},
    "stage.notices:about_sources": {"survey": "layout"},
}
