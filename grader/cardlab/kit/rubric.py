"""A level's rubric.toml."""

from decimal import Decimal
from pathlib import Path

from cardlab.errors import UnusableInput
from cardlab.kit.folders import content_files, parsed
from cardlab.kit.model import LEVEL_POINTS, Criterion, Level, Suite
from cardlab.kit.tables import read_toml, settings
from cardlab.text import decode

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
    "suite": str,
    "seconds": Decimal,
    "uses": dict,
    "tests": dict,
}
_TEST = {"points": Decimal, "hint": str, "file": str, "required": bool, "judges": list}


def read_level(path: Path) -> Level:
    values = settings(
        read_toml(path),
        str(path),
        _LEVEL,
        name=path.parent.name,
        title=path.parent.name,
        assignment=path.parent.name,
        order=1,
        pass_mark=Decimal(50),
        suite="sealed",
        seconds=Decimal(1),
        provided=[],
        letter=False,
        slip_cost=Level.slip_cost,
        uses={},
    )
    if not values["files"]:
        raise UnusableInput(f"{path}: 'files' is empty; name the files that students write.")
    if values["pass_mark"] > LEVEL_POINTS:
        raise UnusableInput(f"{path}: 'pass_mark' is over {LEVEL_POINTS}; lower it.")
    defaults = {"file": values["files"][0], "hint": "", "required": False, "judges": []}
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
    if values["suite"] not in ("sealed", "ordinary"):
        raise UnusableInput(f"{path}: 'suite' is {values['suite']!r}; use sealed or ordinary.")
    if not values["seconds"]:
        raise UnusableInput(f"{path}: 'seconds' is 0; raise it.")
    values["suite"] = _suite(path.parent / "hidden") if values["suite"] == "ordinary" else None
    values["seconds"] = float(values["seconds"])
    return Level(folder=path.parent, criteria=criteria, **values)


def _suite(folder: Path) -> Suite:
    files, data = {}, {}
    for path in content_files(folder):
        if path.suffix == ".py" and path.parent == folder:
            files[path.name] = decode(path.read_bytes())
            parsed(path)  # This refuses a file that has a syntax error.
        else:
            data[path.relative_to(folder).as_posix()] = path.read_bytes()
    return Suite(files, data)
