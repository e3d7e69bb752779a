"""With `@renamed(old="new")`, a call that gives `old=` is taken to give `new=`."""

from collections.abc import Callable
from typing import Any

from cardlab.compat.finder import taking_old_arguments


def renamed(**new_names: str) -> Callable[[Any], Any]:
    return lambda function: taking_old_arguments(function, new_names)
