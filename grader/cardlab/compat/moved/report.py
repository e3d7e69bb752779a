MOVED = {
    "report.pictures:Failure": "runtime.pictures:Comparison",
    "report.pictures:Piece": "runtime.pictures:Piece",
}
