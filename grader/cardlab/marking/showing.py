"""Values from student code, written as feedback shows them."""

import re
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import ItemsView, Iterable, KeysView, Mapping
from typing import Any

from cardlab.sandbox.child.typed import Described, Record

_MAX_SHOWN = 1500


def show(value: Any) -> str:
    """A value as a student would write it. {"object": description} stands for an object."""
    if isinstance(value, Described) or (type(value) is dict and _is_description(value)):
        return str(value["object"])
    if isinstance(value, dict):
        pairs = ", ".join(f"{show(key)}: {show(item)}" for key, item in value.items())
        if isinstance(value, defaultdict):
            return f"defaultdict(..., {{{pairs}}})"
        if isinstance(value, Counter | OrderedDict):
            return f"{type(value).__name__}({{{pairs}}})"
        return f"{{{pairs}}}"
    if isinstance(value, tuple):
        return _show_tuple(value)
    if isinstance(value, list):
        return f"[{_listed(value)}]"
    if isinstance(value, set | frozenset) and value:
        # The order of a set differs from run to run, and feedback must not.
        items = f"{{{_listed(sorted(value, key=_numbers_first))}}}"
        return items if isinstance(value, set) else f"frozenset({items})"
    if isinstance(value, deque | KeysView | ItemsView):
        return f"{type(value).__name__}([{_listed(value)}])"
    try:
        return repr(value)
    except ValueError:  # Python will not write out a number with thousands of digits.
        return "a very long number"


def _is_description(value: dict[Any, Any]) -> bool:
    return list(value) == ["object"] and isinstance(value["object"], str)


def _show_tuple(value: tuple[Any, ...]) -> str:
    if fields := getattr(value, "_fields", None):
        name = value._name if isinstance(value, Record) else type(value).__name__
        named = (f"{field}={show(item)}" for field, item in zip(fields, value, strict=True))
        return f"{name}({', '.join(named)})"
    return f"({_listed(value)},)" if len(value) == 1 else f"({_listed(value)})"


def _listed(items: Iterable[Any]) -> str:
    return ", ".join(map(show, items))


def _numbers_first(item: Any) -> tuple[bool, Any]:
    is_number = isinstance(item, int | float)
    return not is_number, item if is_number else show(item)


def tidied(text: str) -> str:
    """A text as feedback may hold it."""
    text = re.sub(r" at 0x[0-9a-fA-F]+", "", text)  # an address differs from run to run
    return text if len(text) <= _MAX_SHOWN else text[:_MAX_SHOWN] + " …"


def title_of(docstring: str, function: str, parameters: Mapping[str, object]) -> str:
    """A test's title, in which `{name}` stands for a parameter. Other braces are only text."""

    def filled_in(blank: re.Match[str]) -> str:
        try:
            return blank[0].format(**parameters)
        except (LookupError, AttributeError, TypeError, ValueError):
            return blank[0]

    title = docstring.partition("\n")[0] or function.removeprefix("test_").replace("_", " ")
    return re.sub(r"\{\{|\}\}|\{[^{}]*\}", filled_in, title) if parameters else title
