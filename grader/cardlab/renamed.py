"""Lets a function still be called with the argument names that it had in an earlier release."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])


def renamed(**new_names: str) -> Callable[[Function], Function]:
    """With `@renamed(old="new")`, a call that gives `old=` is taken to give `new=`."""

    def decorate(function: Function) -> Function:
        @wraps(function)
        def call(*args: Any, **named: Any) -> Any:
            return function(*args, **{new_names.get(name, name): named[name] for name in named})

        vars(call)["renames"] = new_names  # The test of released names reads this.
        return cast(Function, call)

    return decorate
