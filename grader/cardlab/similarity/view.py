"""Two programs side by side, with the lines that they share highlighted."""

import numpy as np

from cardlab.report.listing import listing
from cardlab.report.pages import render
from cardlab.similarity.model import Pair, Program
from cardlab.similarity.ranking import Comparison


def side_by_side(pair: Pair, first: Program, second: Program, comparison: Comparison) -> str:
    shared = np.intersect1d(comparison.own_hashes(first.code), comparison.own_hashes(second.code))

    def shown(program: Program, path: str) -> str:
        if path not in program.code:
            return ""
        marked = comparison.fingerprints(program.code[path]).lines_with(shared)
        return listing(program.code[path], comparison.given.get(path, ""), marked)

    closest = f"{pair.assignment}/"
    paths = sorted({**first.code, **second.code}, key=lambda path: not path.startswith(closest))
    rows = {path: (shown(first, path), shown(second, path)) for path in paths}
    return render("pair.html", pair=pair, programs=(first, second), rows=rows)
