"""Reading a kit's TOML files, with errors that say which file and which setting."""

import difflib
from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any

import tomli

from cardlab.errors import UnusableInput
from cardlab.text import decode

_KINDS = {
    str: "text in quotes",
    int: "a whole number",
    Decimal: "a number from 0 up",
    bool: "true or false",
    list: 'a list of texts, like ["one", "two"]',
    dict: "a table",
}


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomli.loads(decode(path.read_bytes()), parse_float=Decimal)
    except OSError as error:
        raise UnusableInput(f"{path} cannot be read ({error.strerror}); restore it.") from error
    except tomli.TOMLDecodeError as error:
        raise UnusableInput(f"{path} is not valid TOML: {error}; correct that line.") from error


def settings(table: object, where: str, kinds: Mapping[str, type], **defaults: object) -> Any:
    """`table` with its defaults filled in, once every key is known and of the right kind."""
    if not isinstance(table, dict):
        raise UnusableInput(f"{where} must be a table of settings.")
    values = defaults | {key.lower(): value for key, value in table.items()}
    if unknown := values.keys() - kinds.keys():
        key = min(unknown)
        near = difflib.get_close_matches(key, kinds, n=1) or kinds
        raise UnusableInput(f"{where} has an unknown setting {key!r}; use {', '.join(near)}.")
    for key, kind in kinds.items():
        if key not in values:
            raise UnusableInput(f"{where} has no {key!r}; add it, as {_KINDS[kind]}.")
        if kind is Decimal and type(values[key]) is int:
            values[key] = Decimal(str(values[key]))
        if not _fits(values[key], kind):
            raise UnusableInput(f"{where}: {key!r} must be {_KINDS[kind]}; correct it.")
    return values


def _fits(value: Any, kind: type) -> bool:
    if isinstance(value, Decimal) and not (value.is_finite() and value >= 0):
        return False
    if isinstance(value, list) and not all(isinstance(item, str) for item in value):
        return False
    return type(value) is kind
