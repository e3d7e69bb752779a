RENAMED = {
    "sheets.table:Sheet": {"filled": "compat.kept.sheets:filled"},
}
