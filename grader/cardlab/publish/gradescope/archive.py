"""The zip that an instructor uploads: two scripts, this package, the kit and the plan."""

import json
from dataclasses import asdict
from importlib.metadata import requires
from pathlib import Path

from cardlab.kit.folders import content_files
from cardlab.kit.model import Kit
from cardlab.publish.gradescope.plan import Plan
from cardlab.publish.zips import zip_of
from cardlab.text import decode

_HERE = Path(__file__).resolve().parent
_PACKAGE = _HERE.parents[1]
_KIT_FOLDERS = ("levels", "solutions", "starter")


def autograder_zip(kit: Kit, plan: Plan) -> bytes:
    """The zip's bytes, which are always the same for the same package, kit and plan."""
    scripts = {name: decode((_HERE / name).read_bytes()) for name in ("setup.sh", "run_autograder")}
    needed = [line for line in requires("cardlab") or () if "extra ==" not in line]
    files: dict[str, str | bytes] = {
        **scripts,
        "requirements.txt": "\n".join(needed) + "\n",
        "plan.json": json.dumps(asdict(plan), indent=2) + "\n",
    }
    for path in content_files(_PACKAGE):
        # An installed cardlab holds the standard kit in _kit/. That is left out, because student
        # code can read the package on Gradescope.
        if not path.is_relative_to(_PACKAGE / "_kit"):
            files[f"cardlab/{path.relative_to(_PACKAGE).as_posix()}"] = path.read_bytes()
    for folder in _KIT_FOLDERS:
        for path in content_files(kit.root / folder):
            files[f"kit/{path.relative_to(kit.root).as_posix()}"] = path.read_bytes()
    return zip_of(files, executable=scripts, compress=True)
