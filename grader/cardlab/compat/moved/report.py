MOVED = {
    "report.pictures": "kit.pictures",
    "report.pictures:Failure": "runtime.pictures:Comparison",
    "report.pictures:Piece": "runtime.pictures:Piece",
}
