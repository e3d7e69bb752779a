"""Finding the readmes in an upload."""

from collections.abc import Mapping

from cardlab.runtime.readme import Author, parse_readme
from cardlab.stage.contents import Support, lines_of
from cardlab.stage.names import name_of
from cardlab.text import decode


def read_readmes(files: Mapping[str, bytes], support: Support) -> dict[str, Author]:
    """Each readme among `files`, by path, with whom the student's own lines in it name."""
    readmes = {}
    for path in filter(is_readme, files):
        name = path.rpartition("/")[2].casefold()
        given = {line for file, lines in support.given if file.casefold() == name for line in lines}
        own = [
            line
            for line in lines_of(decode(files[path][:20_000]))
            if line not in given or line.endswith(":")
        ]
        readmes[path] = parse_readme(own[:60])
    return readmes


def is_readme(path: str) -> bool:
    name = name_of(path)
    return name.key == "readme" and not name.python
