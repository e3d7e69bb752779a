"""Flags code that fails here, but may be right on a later Python."""

import re
import sys

from cardlab.notice import Notice
from cardlab.runtime.explain import Place
from cardlab.runtime.trouble import Trouble

_NEWER_SYNTAX = {
    r"\bexcept\s*\*|\[\s*\*\w": (3, 11),
    r"""(?i)\b(f|rf|fr)["'].*\{""": (3, 12),
    r"^\s*(type\s+\w+.*=|(def|class)\s+\w+\[)": (3, 12),
    r"""\bexcept\s+[\w.]+\s*,|(?i:\b(t|rt|tr)["'])""": (3, 14),
    r"^\s*lazy\s+(import|from)\b": (3, 15),
}


def newer_python(trouble: Trouble, place: Place, python: str) -> Notice | None:
    running = tuple(map(int, re.findall(r"\d+", python)[:2]))
    newer_syntax = "SyntaxError" in trouble.bases and any(
        running < version and re.search(pattern, place.text)
        for pattern, version in _NEWER_SYNTAX.items()
    )
    library = re.search(r"(?:from|^module) '(\w+)'", trouble.message)
    newer_name = trouble.name and library and library[1] in sys.stdlib_module_names
    if not (newer_syntax or newer_name):
        return None
    return Notice(
        "newer-python",
        f"Line {place.line} of {place.file} fails on Python {python}, but may be right on a newer "
        "one. Grade again with --python and a newer interpreter to find out.",
        review=True,
    )
