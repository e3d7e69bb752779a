"""A level's rubric.toml."""

from decimal import Decimal
from pathlib import Path

from cardlab.errors import UnusableInput
from cardlab.kit.model import LEVEL_POINTS, Criterion, Level
from cardlab.kit.tables import read_toml, settings

_LEVEL = {
    "name": str,
    "title": str,
    "assignment": str,
    "files": list,
    "provided": list,
    "order": int,
    "letter": bool,
    "pass_mark": Decimal,
    "slip_cost": Decimal,
    "uses": dict,
    "tests": dict,
}
_TEST = {"points": Decimal, "hint": str, "file": str, "required": bool, "judges": list}


def read_level(path: Path) -> Level:
    values = settings(
        read_toml(path),
        str(path),
        _LEVEL,
        provided=[],
        letter=False,
        slip_cost=Level.slip_cost,
        uses={},
    )
    if not values["files"]:
        raise UnusableInput(f"{path}: 'files' is empty; name the files that students write.")
    if values["pass_mark"] > LEVEL_POINTS:
        raise UnusableInput(f"{path}: 'pass_mark' is over {LEVEL_POINTS}; lower it.")
    defaults = {"file": values["files"][0], "required": False, "judges": []}
    tests = {
        name: settings(table, f"{path}, [tests.{name}]", _TEST, **defaults)
        for name, table in values.pop("tests").items()
    }
    criteria = tuple(
        Criterion(name, **test | {"judges": tuple(test["judges"])}) for name, test in tests.items()
    )
    total = sum(criterion.points for criterion in criteria)
    if total != LEVEL_POINTS:
        raise UnusableInput(f"{path}: the points add up to {total}; make them {LEVEL_POINTS}.")
    uses = settings(values["uses"], f"{path}, [uses]", dict.fromkeys(values["uses"], list))
    values["uses"] = {file: tuple(others) for file, others in uses.items()}
    values["files"], values["provided"] = tuple(values["files"]), tuple(values["provided"])
    return Level(folder=path.parent, criteria=criteria, **values)
