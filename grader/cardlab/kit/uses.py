"""Which of a solution's files rely on which."""

from collections.abc import Mapping

from cardlab.runtime.imports import imported_names


def files_used(solution: Mapping[str, str]) -> dict[str, list[str]]:
    """For each file, the others that it imports, at any remove."""
    uses = {}
    for file in solution:
        reached = [file]
        for other in reached:  # The list grows as imports are followed.
            imported = {f"{name}.py" for name in imported_names([solution[other]], ())}
            reached += sorted((imported & solution.keys()) - set(reached))
        uses[file] = reached[1:]
    return uses
