"""Two programs side by side, with the lines that they share highlighted."""

import numpy as np

from cardlab.report.listing import listing
from cardlab.report.pages import render
from cardlab.similarity.model import Pair, Program
from cardlab.similarity.ranking import Comparison


def side_by_side(pair: Pair, first: Program, second: Program, comparison: Comparison) -> str:
    folder = f"{pair.assignment}/"
    shared = np.intersect1d(
        comparison.own_hashes(first.code, folder), comparison.own_hashes(second.code, folder)
    )

    def shown(program: Program, path: str) -> str:
        if path not in program.code:
            return ""
        marked = comparison.fingerprints(program.code[path]).lines_with(shared)
        return listing(program.code[path], comparison.given.get(path, ""), marked)

    paths = [path for path in {**first.code, **second.code} if path.startswith(folder)]
    rows = {path: (shown(first, path), shown(second, path)) for path in paths}
    return render("pair.html", pair=pair, programs=(first, second), rows=rows)
