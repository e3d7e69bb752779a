"""Copies live values into plain data, without running any of the student's code.

A student's class may define repr, ==, len or attribute access, and may count the calls or use
chance in them. So objects are read only through the methods of the built-in types.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Collection, Iterable
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from itertools import islice
from types import BuiltinFunctionType, FunctionType, MemberDescriptorType, MethodType, ModuleType
from typing import Any, NamedTuple

from ..pictures import Pictures
from .record import Value
from .wording import text_of

MAX_PARTS = 64
MAX_TEXT = 200
_MAX_DEPTH = 4
_MAX_LOOKS = 400  # How many values are copied for one variable.
_COLLECTIONS = (list, tuple, dict, set, frozenset, deque)
_WRITTEN_BY_PYTHON = (type(None), bool, complex, range, Decimal, Fraction)
_RAISED_BY_PROGRAMS = (Exception, SystemExit, KeyboardInterrupt, GeneratorExit)
_FUNCTIONS = (FunctionType, BuiltinFunctionType, MethodType)
# It tells objects apart as id() does, but is quicker where an audit hook watches each id().
_address = object.__hash__


class _Class(NamedTuple):
    name: str
    module: str  # Empty unless the program defines the class.
    collection: Any  # The built-in collection that the class derives from, or None.
    has_attributes: bool  # Whether the attributes of its objects may be shown.
    slots: tuple[MemberDescriptorType, ...]
    fields: tuple[str, ...]  # Those of a named tuple.


class Snapshots:
    def __init__(self, own: Collection[str], given: Collection[str], pictures: Pictures) -> None:
        """`own` and `given` name the modules that the student wrote and that were provided."""
        self.values: list[Value] = []
        self.looks = 0  # How many values have been looked at, as a measure of the time spent.
        self._own, self._given, self._pictures = own, given, pictures
        self._last_look = 0
        self._positions: dict[Value, int] = {}
        self._words: dict[int, str] = {}  # What str() gives for the plain value at each position.
        # These tables are by address. Each entry keeps its object alive, so none is reused.
        self._classes: dict[int, tuple[type, _Class]] = {}
        self._identities: dict[int, tuple[object, int]] = {}
        self._plain: dict[int, tuple[object, int]] = {}
        self._flat: dict[int, tuple[dict[str, Any], list[int], int]] = {}

    def take(self, thing: object) -> int:
        """The position in `values` of a copy of `thing` as it is now."""
        self._last_look = self.looks + _MAX_LOOKS
        return self._copy(thing, _MAX_DEPTH)

    def _copy(self, thing: object, depth: int) -> int:
        self.looks += 1
        if plain := self._plain.get(_address(thing)):
            return plain[1]
        # Most objects hold only plain values, and the same ones as at the last look.
        flat = self._flat.get(_address(thing))
        if flat and list(map(_address, flat[0].values())) == flat[1]:
            return flat[2]
        kind = self._class_of(type(thing))
        if not (kind.collection or kind.has_attributes):
            return self._copy_plain(thing, kind)
        has_room = depth > 0 and self.looks < self._last_look
        if kind.collection:
            return self._copy_collection(thing, kind, depth - 1, MAX_PARTS if has_room else 0)
        return self._copy_object(thing, kind, depth - 1, MAX_PARTS if has_room else 0)

    def _copy_plain(self, thing: Any, kind: _Class) -> int:
        text = _plain_text(thing, kind.name)
        is_member = issubclass(type(thing), Enum)
        position = self._position(Value("plain", text, module=kind.module if is_member else ""))
        if type(thing) is str:
            self._words[position] = thing
        elif is_member and kind.module in self._given:  # Its __str__ is the course's own.
            self._words[position] = str(thing)
        self._plain[_address(thing)] = thing, position
        return position

    def _copy_collection(self, thing: Any, kind: _Class, depth: int, room: int) -> int:
        base = kind.collection
        if base is dict:
            pairs = list(islice(base.items(thing), room))
            parts = [(self._label(key), self._copy(item, depth)) for key, item in pairs]
        else:
            items = list(islice(base.__iter__(thing), room))
            parts = [(str(n), self._copy(item, depth)) for n, item in enumerate(items)]
        if base in (set, frozenset):  # The order of a set differs from run to run.
            parts = [("", part) for _, part in parts]
            parts.sort(key=lambda part: text_of(self.values, part[1]))
        identity = 0 if base in (tuple, frozenset) else self._identity(thing)
        name = "set" if base is frozenset else base.__name__
        size = base.__len__(thing)
        fields = zip(kind.fields, (part for _, part in parts))
        picture = self._picture(fields) if kind.fields else ""
        value = Value(name, kind.name, tuple(parts), size, identity, picture, kind.module)
        return self._position(value)

    def _picture(self, attributes: Iterable[tuple[str, int]]) -> str:
        words = {name: self._words[part] for name, part in attributes if part in self._words}
        return self._pictures.name_of_object(words)

    def _copy_object(self, thing: object, kind: _Class, depth: int, room: int) -> int:
        attributes = _attributes(thing, kind)
        shown = list(islice(attributes.items(), room))
        parts = tuple((name, self._copy(item, depth)) for name, item in shown)
        name, identity = self._picture(parts), self._identity(thing)
        size = len(attributes)
        position = self._position(
            Value("object", kind.name, parts, size, identity, name, kind.module)
        )
        ids = list(map(_address, attributes.values()))
        if room and not kind.slots and all(each in self._plain for each in ids):
            self._flat[_address(thing)] = attributes, ids, position
        return position

    def _label(self, key: object) -> str:
        return text_of(self.values, self._copy(key, 1))

    def _identity(self, thing: object) -> int:
        return self._identities.setdefault(_address(thing), (thing, len(self._identities) + 1))[1]

    def _position(self, value: Value) -> int:
        position = self._positions.setdefault(value, len(self.values))
        if position == len(self.values):
            self.values.append(value)
        return position

    def _class_of(self, kind: type) -> _Class:
        if _address(kind) not in self._classes:
            self._classes[_address(kind)] = kind, self._described(kind)
        return self._classes[_address(kind)][1]

    def _described(self, kind: type) -> _Class:
        """A test's subclass of one of the program's classes is described as that class."""
        bases = _of_class(kind, "__mro__")
        modules = [_of_class(base, "__dict__").get("__module__") for base in bases]
        known = [
            (base, module)
            for base, module in zip(bases, modules)
            if type(module) is str and (module in self._own or module in self._given)
        ]
        named, module = known[0] if known else (kind, "")
        members = (item for base in bases for item in _of_class(base, "__dict__").values())
        fields = (_of_class(base, "__dict__").get("_fields") for base in bases)
        return _Class(
            name=_of_class(named, "__name__"),
            module=module,
            collection=next((base for base in _COLLECTIONS if issubclass(kind, base)), None),
            has_attributes=bool(known)
            and not issubclass(kind, (Enum, type, BaseException, str, int, float)),
            slots=tuple(item for item in members if type(item) is MemberDescriptorType),
            fields=next((each for each in fields if type(each) is tuple), ()),
        )


def is_data(thing: object) -> bool:
    """False for a module, a class or a function, which nobody thinks of as a variable."""
    return not issubclass(type(thing), (ModuleType, type, *_FUNCTIONS))


def error_text(error: BaseException) -> str:
    """The error's class, with its message if that is plain text."""
    name = _of_class(type(error), "__name__")
    if name == "Complaint" or not issubclass(type(error), _RAISED_BY_PROGRAMS):
        name = "Stopped"  # A test has ended the call, with a class that the student does not know.
    parts = vars(BaseException)["args"].__get__(error)
    is_text = len(parts) == 1 and type(parts[0]) is str
    return f"{name}: {parts[0][:MAX_TEXT]}" if is_text else str(name)


def _of_class(kind: type, attribute: str) -> Any:
    return vars(type)[attribute].__get__(kind)


def _attributes(thing: object, kind: _Class) -> dict[str, Any]:
    try:
        stored: dict[str, Any] = object.__getattribute__(thing, "__dict__")
    except AttributeError:
        stored = {}
    for slot in kind.slots:
        try:
            stored = {**stored, slot.__name__: slot.__get__(thing)}
        except AttributeError:  # The slot has no value yet.
            continue
    return stored


def _plain_text(thing: Any, class_name: str) -> str:
    kind = type(thing)
    if issubclass(kind, Enum):
        return f"{class_name}.{object.__getattribute__(thing, '__dict__').get('_name_')}"
    if issubclass(kind, str):
        start = str.__getitem__(thing, slice(MAX_TEXT))
        return repr(start) if str.__len__(thing) <= MAX_TEXT else f"{start!r}..."
    if any(kind is each for each in _WRITTEN_BY_PYTHON):
        return repr(thing)[:MAX_TEXT]
    if issubclass(kind, int):
        return int.__repr__(thing) if int.bit_length(thing) < 256 else "<a huge number>"
    if issubclass(kind, float):
        return float.__repr__(thing)
    if issubclass(kind, type):
        return f"<class {_of_class(thing, '__name__')}>"
    if kind is MethodType and type(thing.__func__) is FunctionType:
        return f"<method {thing.__func__.__name__}>"
    if kind is FunctionType or kind is BuiltinFunctionType:
        return f"<function {thing.__name__}>"
    return f"<{class_name}>"
