"""Reads a kit's rule for drawing: pictures.toml, and pictures.css beside it."""

import re
from pathlib import Path

from cardlab.errors import UnusableInput
from cardlab.kit.tables import read_toml, settings
from cardlab.runtime.pictures import Pictures
from cardlab.text import decode

_SETTINGS = {
    "pattern": str,
    "face": str,
    "classes": str,
    "symbols": dict,
    "abbreviations": dict,
    "objects": list,
}
_SPELLING = re.compile(r"([^{}]|\{[^\W\d]\w*\})+")


def read_pictures(folder: Path) -> Pictures:
    path, css = folder / "pictures.toml", folder / "pictures.css"
    if not path.is_file():
        return Pictures()
    table = read_toml(path)
    values = settings(
        table, str(path), _SETTINGS, classes="", symbols={}, abbreviations={}, objects=[]
    )
    for name in ("symbols", "abbreviations"):
        if not all(isinstance(text, str) for text in values[name].values()):
            raise UnusableInput(f"{path}: every value in [{name}] is text; put each in quotes.")
    if not all(map(_SPELLING.fullmatch, values["objects"])):
        raise UnusableInput(
            f"{path}: each of 'objects' is text with the names of attributes in braces, "
            'such as "{colour} {shape}"; correct it.'
        )
    try:
        groups = re.compile(values["pattern"]).groupindex
        for template in (values["face"], values["classes"]):
            template.format_map(dict.fromkeys(groups, ""))
    except re.error as error:
        raise UnusableInput(f"{path}: 'pattern' is not valid ({error}); correct it.") from error
    except (LookupError, ValueError, AttributeError) as error:
        raise UnusableInput(
            f"{path}: 'face' or 'classes' cannot be filled in ({error}); "
            "put only the pattern's group names in braces."
        ) from error
    return Pictures(**values, css=decode(css.read_bytes()) if css.is_file() else "")
