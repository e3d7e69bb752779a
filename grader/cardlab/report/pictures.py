"""Names in feedback that a kit has drawn, as its levels/common/pictures.toml says."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from os.path import commonprefix
from pathlib import Path
from typing import NamedTuple

from cardlab.errors import UnusableInput
from cardlab.kit.tables import read_toml, settings
from cardlab.score.model import TestScore
from cardlab.text import decode

_SETTINGS = {"pattern": str, "face": str, "classes": str, "symbols": dict}


class Piece(NamedTuple):
    text: str
    face: str = ""  # shown in place of the text, which stays for screen readers
    classes: str = ""
    marked: bool = False  # here expected and actual part


class Failure(NamedTuple):
    message: list[Piece]
    expected: list[Piece]
    actual: list[Piece]


@dataclass(frozen=True)
class Pictures:
    pattern: re.Pattern[str] = re.compile("(?!)")  # matches nothing
    face: str = ""
    classes: str = ""
    symbols: Mapping[str, str] = field(default_factory=dict)
    css: str = ""

    def failure(self, test: TestScore) -> Failure:
        """The test's three texts, drawn unless that could hide what is wrong."""
        expected, actual = test["expected"], test["actual"]
        if self._spelling_matters(expected, actual) or _alike(expected, actual):
            return Failure([Piece(test["message"])], *_letter_by_letter(expected, actual))
        wanted, got = self.draw(expected), self.draw(actual)
        for index, (one, other) in enumerate(zip(wanted, got, strict=False)):
            if one.face and one != other:
                wanted[index], got[index] = one._replace(marked=True), other._replace(marked=True)
                break
        return Failure(self.draw(test["message"]), wanted, got)

    def draw(self, text: str) -> list[Piece]:
        """Plain pieces and pictures in turn, beginning and ending with a plain one."""
        pieces, start = [], 0
        for match in self.pattern.finditer(text):
            parts = match.groupdict("")
            short = {name: self.symbols.get(part, part) for name, part in parts.items()}
            picture = Piece(match[0], self.face.format_map(short), self.classes.format_map(parts))
            pieces += [Piece(text[start : match.start()]), picture]
            start = match.end()
        return [*pieces, Piece(text[start:])]

    def _spelling_matters(self, expected: str, actual: str) -> bool:
        """Whether the student may have meant the expected names, but written them otherwise."""
        wanted, got = self.draw(expected), self.draw(actual)
        if not wanted[1::2] or not actual:
            return False
        stray_words = _words(got[::2]) - _words(wanted[::2])
        return got[1::2] in ([], wanted[1::2]) or bool(stray_words & _words(wanted[1::2]))


def read_pictures(folder: Path) -> Pictures:
    path, css = folder / "pictures.toml", folder / "pictures.css"
    if not path.is_file():
        return Pictures()
    values = settings(read_toml(path), str(path), _SETTINGS, classes="", symbols={})
    try:
        values["pattern"] = re.compile(values["pattern"])
        for template in (values["face"], values["classes"]):
            template.format_map(dict.fromkeys(values["pattern"].groupindex, ""))
    except re.error as error:
        raise UnusableInput(f"{path}: 'pattern' is not valid ({error}); correct it.") from error
    except (LookupError, ValueError, AttributeError) as error:
        raise UnusableInput(
            f"{path}: 'face' or 'classes' cannot be filled in ({error}); "
            "put only the pattern's group names in braces."
        ) from error
    return Pictures(**values, css=decode(css.read_bytes()) if css.is_file() else "")


def _words(pieces: list[Piece]) -> set[str]:
    return {word for piece in pieces for word in re.findall(r"\w+", piece.text.casefold())}


def _alike(one: str, other: str) -> bool:
    """Different, but only in capitals, spacing or punctuation."""
    letters = {re.sub(r"\W", "", text.casefold()) for text in (one, other)}
    return one != other and len(letters) == 1


def _letter_by_letter(one: str, other: str) -> tuple[list[Piece], list[Piece]]:
    """Both as text, with the stretch in which they differ marked."""
    start = len(commonprefix([one, other]))
    tail = len(commonprefix([one[start:][::-1], other[start:][::-1]]))

    def pieces(text: str) -> list[Piece]:
        end = len(text) - tail
        return [Piece(text[:start]), Piece(text[start:end], marked=True), Piece(text[end:])]

    return pieces(one), pieces(other)
