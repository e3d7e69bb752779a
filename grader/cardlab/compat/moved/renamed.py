MOVED = {
    "renamed": "compat.kept.renamed",
}
