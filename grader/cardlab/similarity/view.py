"""Two programs side by side, with the lines that they share highlighted."""

import numpy as np

from cardlab.report.listing import listing
from cardlab.report.pages import render
from cardlab.similarity.model import ComparedProgram, Pair
from cardlab.similarity.ranking import Comparer


def side_by_side(
    pair: Pair, first: ComparedProgram, second: ComparedProgram, comparer: Comparer
) -> str:
    shared = np.intersect1d(comparer.own_hashes(first.code), comparer.own_hashes(second.code))

    def shown(program: ComparedProgram, path: str) -> str:
        if path not in program.code:
            return ""
        marked = comparer.fingerprints(program.code[path]).lines_with(shared)
        return listing(program.code[path], comparer.given.get(path, ""), marked)

    closest = f"{pair.assignment}/"
    paths = sorted({**first.code, **second.code}, key=lambda path: not path.startswith(closest))
    rows = {path: (shown(first, path), shown(second, path)) for path in paths}
    return render("pair.html", pair=pair, programs=(first, second), rows=rows)
