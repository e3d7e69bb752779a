"""Names from release 0.1. The code is in runtime/imports.py."""

from cardlab.runtime.imports import find_aliases, imported_names, module_names

__all__ = ["find_aliases", "imported_names", "module_names"]
