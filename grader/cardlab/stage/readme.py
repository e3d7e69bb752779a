"""Finding the readmes in an upload."""

from collections.abc import Mapping
from contextlib import suppress

from cardlab.runtime.readme import Author, parse_readme
from cardlab.stage.contents import Support, lines_of
from cardlab.stage.names import name_of
from cardlab.text import decode


def read_readmes(files: Mapping[str, bytes], support: Support) -> dict[str, Author]:
    """Each readme among `files`, by path, with the name and ID that the student wrote in it."""
    readmes = {}
    for path in filter(is_readme, files):
        name = path.rpartition("/")[2].casefold()
        given = {line for file, lines in support.given if file.casefold() == name for line in lines}
        own = [
            line
            for line in lines_of(_plain_text(files[path]))
            if line not in given or line.endswith(":")
        ]
        readmes[path] = parse_readme(own[:60])
    return readmes


def _plain_text(data: bytes) -> str:
    if not data.startswith(b"{\\rtf"):  # TextEdit and WordPad save this, whatever the name.
        return decode(data[:20_000])
    from striprtf.striprtf import rtf_to_text

    with suppress(ValueError, LookupError, ArithmeticError):
        return str(rtf_to_text(decode(data[:100_000]), errors="replace"))  # type: ignore[no-untyped-call]
    return ""


def is_readme(path: str) -> bool:
    name = name_of(path)
    return name.key in ("readme", "readme.rtf") and not name.python
