"""Rewrites the table of library names that some versions of Python lack.

python tools/python_names.py python3.10 python3.11 python3.12 python3.13 python3.14 python3.15

Give one interpreter of each version, from the oldest that can mark work to the newest released.
"""

import json
import subprocess
import sys
import textwrap
from itertools import pairwise
from pathlib import Path

TABLE = Path(__file__).parents[1] / "grader/cardlab/runtime/version_names.py"
# Importing the first two does something. The names in the others depend on how Python was built,
# or belong to its own machinery.
LEFT_OUT = """
antigravity this curses dis errno fcntl idlelib lib2to3 mmap nt opcode posix posixpath ntpath
genericpath pyexpat readline resource select signal socket sre_compile sre_constants sre_parse ssl
os stat syslog termios token tokenize tty
"""
SUBMODULES = "collections.abc concurrent.futures os.path unittest.mock urllib.parse"
CLASSES = """
builtins.int builtins.float builtins.str builtins.bytes builtins.list builtins.dict builtins.set
builtins.tuple builtins.Exception collections.Counter collections.deque datetime.date datetime.time
decimal.Decimal fractions.Fraction pathlib.Path random.Random unittest.TestCase
"""
# Both scripts run in the interpreter that is asked. This one lists the members of each thing.
_LISTING = """
import json, pkgutil, sys, types
left_out, more = sys.argv[1].split(), sys.argv[2].split()
modules = [name for name in sys.stdlib_module_names if name[0] != "_"]
members = {}
for path in [name for name in modules if name not in left_out] + more:
    try:
        thing = pkgutil.resolve_name(path)
    except ImportError:
        continue
    own = [name for name in dir(thing) if not isinstance(getattr(thing, name, 0), types.ModuleType)]
    members[path] = [name for name in getattr(thing, "__all__", own) if name[0] != "_"]
print(json.dumps([sys.version_info[:2], modules, members]))
"""
# A name can be missing from __all__ and still work, so each is tried.
_MISSING = """
import json, pkgutil, sys
def exists(name):
    owner, _, member = name.rpartition(".")
    return hasattr(pkgutil.resolve_name(owner), member)
print(json.dumps([name for name in sys.argv[1:] if not exists(name)]))
"""
_HEADING = '''\
"""The library names that some versions of Python lack. tools/python_names.py writes this file."""

# Each text lists modules (`tomllib`), their members (`typing.override`) and the members of some
# classes (`builtins.int.is_integer`).
'''


class Python:
    def __init__(self, path: str) -> None:
        self.path = path
        listing = self.ask(_LISTING, LEFT_OUT, SUBMODULES + CLASSES)
        self.version, self.modules, self.members = listing

    def ask(self, code: str, *arguments: str) -> list:
        command = [self.path, "-I", "-Wignore", "-c", code, *arguments]
        return json.loads(subprocess.check_output(command))

    def lacks(self, other: "Python") -> list[str]:
        """The other's names that this one lacks, without the constants of the operating system."""
        candidates = [
            f"{owner}.{name}"
            for owner in self.members.keys() & other.members.keys()
            for name in set(other.members[owner]) - set(self.members[owner])
            if not (owner in ("sqlite3", "time") and name.isupper())
        ]
        return sorted([*set(other.modules) - set(self.modules), *self.ask(_MISSING, *candidates)])


def row(version: list[int], names: list[str]) -> str:
    lines = "".join(f"        {line}\n" for line in textwrap.wrap(" ".join(names), 92))
    return f'    {tuple(version)}: """\n{lines}    """,\n'


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    steps = list(pairwise(sorted(map(Python, sys.argv[1:]), key=lambda python: python.version)))
    added = "".join(row(new.version, old.lacks(new)) for old, new in steps)
    removed = "".join(row(new.version, new.lacks(old)) for old, new in steps)
    TABLE.write_text(f"{_HEADING}ADDED = {{\n{added}}}\nREMOVED = {{\n{removed}}}\n")


if __name__ == "__main__":
    main()
