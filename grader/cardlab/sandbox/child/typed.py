"""Values that keep their type between a hidden test and student code. Both sides import this.

A packed value is JSON. None, booleans, numbers, text and lists stand for themselves. Anything else
is {kind: parts}, such as {"tuple": [1, 2]}. Unpacking builds only the types that are named here, so
a forged value cannot run code.
"""

from abc import ABCMeta
from collections import Counter, OrderedDict, UserList, defaultdict, deque
from collections.abc import Callable, Mapping
from itertools import chain
from math import isfinite
from typing import Any

MAX_ITEMS = 100_000  # in one collection
MAX_DEPTH = 40
_MAX_TEXT = 1_000_000
_MAX_BITS = 14_000  # Python will not write out a longer whole number.
_MAX_SAME_HASH = 100  # A set of many keys with one hash would take minutes to build.

Describe = Callable[[Any], str | None]

_SCALARS = {str, int, float, bool, type(None)}
_KEYS: Any = type({}.keys())
_ITEMS: Any = type({}.items())
# A subclass comes before its base.
_COLLECTIONS: tuple[Any, ...] = (
    *(list, tuple, frozenset, set, deque, Counter, OrderedDict, defaultdict, dict),
    *(_KEYS, _ITEMS, UserList, Mapping),
)


class Described(dict[str, str]):
    """An object that cannot travel. It equals {"object": its description}."""

    __hash__ = object.__hash__  # type: ignore[assignment]  # Two in a set stay two.

    def __repr__(self) -> str:
        return self["object"]


class Record(tuple[Any, ...]):
    """A named tuple. It has no class of its own, since its names come from student code."""

    _name: str
    _fields: tuple[str, ...]

    def __getattr__(self, field: str) -> Any:
        if field.startswith("_") or field not in self._fields:
            raise AttributeError(field)
        return self[self._fields.index(field)]


def pack(thing: Any, describe: Describe | None, within: tuple[int, ...] = ()) -> Any:
    """What cannot be packed is described. Without `describe`, it raises TypeError instead.

    `within` identifies the collections that hold the thing.
    """
    kind = type(thing)
    if thing is None or kind is bool:
        return thing
    # Lists are the commonest collection by far, so they take a short cut.
    if (
        kind is list
        and len(thing) <= MAX_ITEMS
        and len(within) < MAX_DEPTH
        and id(thing) not in within
    ):
        return _packed_items(thing[:], describe, (*within, id(thing)))
    if issubclass(kind, str):
        return str.__str__(thing)[:_MAX_TEXT]
    if issubclass(kind, int) and int.bit_length(thing) <= _MAX_BITS:
        return int.__int__(thing)
    if issubclass(kind, float):
        return float.__float__(thing) if isfinite(thing) else {"float": [float.__repr__(thing)]}
    if parts := _parts_of_simple_value(thing):
        return {kind.__name__: parts}
    # A student's class may be built on a tuple, and still be a card to the kit.
    if describe and kind not in _COLLECTIONS and (description := describe(thing)):
        return {"object": [str(description)]}
    base = next((each for each in _COLLECTIONS if issubclass(kind, each)), None)
    if base is None:
        problem = ""
    elif id(thing) in within:
        problem = " that holds itself"
    elif len(within) >= MAX_DEPTH:
        problem = " that is nested too deeply to compare"
    elif len(thing) > MAX_ITEMS:
        problem = " that is too long to compare"
    else:
        return _pack_collection(thing, base, describe, (*within, id(thing)))
    description = f"an object of type {kind.__name__}{problem}"
    if not describe:
        raise TypeError(f"{description} cannot be sent to student code")
    return {"object": [description]}


def _parts_of_simple_value(thing: Any) -> list[Any] | None:
    kind = type(thing)
    if kind in (bytes, bytearray) and len(thing) <= _MAX_TEXT:
        return [thing.hex()]
    if kind is range and max(map(abs, (thing.start, thing.stop, thing.step))) < 2**64:
        return [thing.start, thing.stop, thing.step]
    # These go by name, because importing `fractions` here would hide a student's fractions.py.
    name = f"{kind.__module__}.{kind.__name__}"
    if name == "fractions.Fraction" and type(kind) is ABCMeta:
        ratio = [thing.numerator, thing.denominator]
        return ratio if max(map(int.bit_length, ratio)) <= _MAX_BITS else None
    if kind is complex or (name == "decimal.Decimal" and not thing.is_snan()):
        return [str(thing)]
    return None


def _pack_collection(
    thing: Any, base: Any, describe: Describe | None, within: tuple[int, ...]
) -> Any:
    """Items are read through the base class, as == reads them."""
    if issubclass(base, Mapping):
        items = list(chain.from_iterable(base.items(thing)))
    elif base is _ITEMS:
        items = list(chain.from_iterable(thing))
    else:
        items = list(thing.data if base is UserList else base.__iter__(thing))
    items = _packed_items(items, describe, within)
    if base in (list, UserList):
        return items
    fields = getattr(type(thing), "_fields", None)
    if base is tuple and type(fields) is tuple and len(fields) == len(items):
        return {"namedtuple": [type(thing).__name__, " ".join(map(str, fields)), *items]}
    return {"dict" if base is Mapping else base.__name__: items}


def _packed_items(items: list[Any], describe: Describe | None, within: tuple[int, ...]) -> Any:
    if set(map(type, items)) <= {str}:
        return items
    return [pack(item, describe, within) for item in items]


def unpack(packed: Any, depth: int = 0) -> Any:
    """Raises ValueError, TypeError, LookupError or ArithmeticError if the value is malformed."""
    if type(packed) in _SCALARS:
        return packed
    ((kind, parts),) = packed.items() if type(packed) is dict else [("list", packed)]
    if type(parts) is not list or len(parts) > 2 * MAX_ITEMS or depth > MAX_DEPTH:
        raise ValueError
    if not set(map(type, parts)) <= _SCALARS:
        parts = [unpack(part, depth + 1) for part in parts]
    if kind in _KEYED:
        keys, build = _KEYED[kind]
        if not _can_be_keys(parts[keys]):
            return Described(object=f"an object of type {kind} whose keys cannot be compared")
        return build(parts)
    return _UNKEYED[kind](parts)


def _can_be_keys(keys: list[Any]) -> bool:
    try:
        return max(Counter(map(hash, keys)).values(), default=0) <= _MAX_SAME_HASH
    except TypeError:  # A student's subclass of list can be a key, though a list cannot.
        return False


def _dict(parts: list[Any]) -> dict[Any, Any]:
    return dict(zip(parts[::2], parts[1::2], strict=True))


def _record(parts: list[Any]) -> Record:
    record = Record(parts[2:])
    record._name, record._fields = _text(parts[:1]), tuple(_text(parts[1:2]).split())
    if len(record._fields) != len(record):
        raise ValueError
    return record


def _text(parts: list[Any]) -> str:
    if list(map(type, parts)) != [str]:
        raise ValueError
    return str(parts[0])


def _fraction(parts: list[Any]) -> object:
    from fractions import Fraction

    numerator, denominator = parts
    return Fraction(numerator, denominator)


def _decimal(parts: list[Any]) -> object:
    from decimal import Decimal

    number = Decimal(_text(parts))
    if number.is_snan():  # Comparing it would raise an error.
        raise ValueError
    return number


_ALL, _EVEN = slice(None), slice(None, None, 2)
# For each kind that hashes its parts: which parts are hashed, and how the value is built.
_KEYED: dict[str, tuple[slice, Callable[[list[Any]], object]]] = {
    "set": (_ALL, set),
    "frozenset": (_ALL, frozenset),
    "dict_keys": (_ALL, lambda parts: dict.fromkeys(parts).keys()),
    "dict_items": (_EVEN, lambda parts: _dict(parts).items()),
    "dict": (_EVEN, _dict),
    "Counter": (_EVEN, lambda parts: Counter(_dict(parts))),
    "OrderedDict": (_EVEN, lambda parts: OrderedDict(_dict(parts))),
    "defaultdict": (_EVEN, lambda parts: defaultdict(None, _dict(parts))),
}
_UNKEYED: dict[str, Callable[[list[Any]], object]] = {
    "list": list,
    "tuple": tuple,
    "deque": deque,
    "namedtuple": _record,
    "range": lambda parts: range(*parts),
    "bytes": lambda parts: bytes.fromhex(_text(parts)),
    "bytearray": lambda parts: bytearray.fromhex(_text(parts)),
    "float": lambda parts: float(_text(parts)),
    "complex": lambda parts: complex(_text(parts)),
    "Fraction": _fraction,
    "Decimal": _decimal,
    "object": lambda parts: Described(object=_text(parts)),
}
