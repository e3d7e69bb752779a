"""Draws the things that a text names, by the rule in a kit's levels/common/pictures.toml.

Feedback pages, handouts, the workbench and the notebooks all draw through this module.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from html import escape
from os.path import commonprefix
from pathlib import Path
from typing import Any, NamedTuple

PICTURES_FILE = "pictures.json"

# A picture keeps its words out of sight, for screen readers and for copying.
_STYLE = """\
.picture { position: relative; }
.picture > [aria-hidden] { user-select: none; }
.picture > .unseen { position: absolute; width: 1px; height: 1px; overflow: hidden;
  clip-path: inset(50%); white-space: nowrap; }
mark:has(.picture) { background: none; }
mark .picture { outline: 3px solid var(--accent, #2f7de1); outline-offset: -1px; }
"""


class Piece(NamedTuple):
    """A stretch of text, or one picture."""

    text: str
    face: str = ""  # What a picture shows in place of its text.
    classes: str = ""
    marked: bool = False  # Whether the expected and the actual value start to differ here.


class Comparison(NamedTuple):
    message: list[Piece]
    expected: list[Piece]
    actual: list[Piece]


@dataclass(frozen=True)
class Pictures:
    """A kit's rule for drawing. The default rule draws nothing."""

    pattern: str = "(?!)"
    face: str = ""
    classes: str = ""
    symbols: Mapping[str, str] = field(default_factory=dict)
    css: str = ""
    abbreviations: Mapping[str, str] = field(default_factory=dict)
    objects: Sequence[str] = ()  # Each spells a picture's name from the attributes of an object.

    @property
    def style(self) -> str:
        """All the CSS that the pictures need, safe to put in a <style> element."""
        return (_STYLE + self.css).replace("</", "<\\/")

    def without_style(self) -> dict[str, Any]:
        """The rule as plain data, for a process that names things but draws no page."""
        return {**vars(self), "css": ""}

    def draw(self, text: str) -> list[Piece]:
        """Splits a text into plain pieces and pictures in turn. The first and last are plain."""
        pieces, start = [], 0
        for match in re.finditer(self.pattern, text):
            parts = match.groupdict("")
            short = {name: self.symbols.get(part, part) for name, part in parts.items()}
            picture = Piece(match[0], self.face.format_map(short), self.classes.format_map(parts))
            pieces += [Piece(text[start : match.start()]), picture]
            start = match.end()
        return [*pieces, Piece(text[start:])]

    def name_for(self, abbreviation: str) -> str | None:
        """The full name of the picture that a short word stands for, if it stands for one."""
        name = "".join(self.abbreviations.get(letter, letter) for letter in abbreviation)
        return name if name != abbreviation and re.fullmatch(self.pattern, name) else None

    def abbreviated(self, name: str) -> str:
        """The short word that stands for a picture's name, or else the name itself."""
        short = name
        for letter, words in self.abbreviations.items():
            short = short.replace(words, letter)
        return short if self.name_for(short) == name else name

    def name_of_object(self, attributes: Mapping[str, str]) -> str:
        """The name of the picture for an object with these attributes. Empty if it has none."""
        public = {name.rpartition("_")[2]: text for name, text in attributes.items()}
        for spelling in self.objects:
            with suppress(KeyError):
                name = spelling.format_map({**public, **attributes})
                if re.fullmatch(self.pattern, name):
                    return name
        return ""

    def spelt_out(self, *texts: str) -> list[str]:
        """Replaces abbreviations with full names, if every word of the texts is an abbreviation."""
        words = [text.strip("'").split() for text in texts]
        if not any(words) or not all(self.name_for(word) for each in words for word in each):
            return list(texts)
        return [" ".join(self.name_for(word) or "" for word in each) for each in words]

    def compare(self, message: str, expected: str, actual: str) -> Comparison:
        """A failure's three texts, drawn unless drawing could hide what is wrong."""
        if self._spelling_matters(expected, actual) or _alike(expected, actual):
            return Comparison([Piece(message)], *_word_by_word(expected, actual))
        wanted, got = self.draw(expected), self.draw(actual)
        for index, (one, other) in enumerate(zip(wanted, got)):
            if one.face and one != other:
                wanted[index], got[index] = one._replace(marked=True), other._replace(marked=True)
                break
        return Comparison(self.draw(message), wanted, got)

    def failure(self, test: Mapping[str, Any]) -> Comparison:
        """The comparison for one test of a score."""
        return self.compare(test["message"], test["expected"], test["actual"])

    def _spelling_matters(self, expected: str, actual: str) -> bool:
        """Whether the student may have meant the expected names, but written them otherwise."""
        wanted, got = self.draw(expected), self.draw(actual)
        if not wanted[1::2] or not actual:
            return False
        stray_words = _words(got[::2]) - _words(wanted[::2])
        return got[1::2] in ([], wanted[1::2]) or bool(stray_words & _words(wanted[1::2]))


def pictures_beside(package: Path) -> Pictures:
    """Reads the rule for drawing that lies beside `package` in a student's folder."""
    return Pictures(**json.loads(package.with_name(PICTURES_FILE).read_bytes()))


def html_of(pieces: Iterable[Piece]) -> str:
    """The pieces as HTML, with their text escaped."""
    return "".join(_piece_html(piece) for piece in pieces if piece.text)


def _piece_html(piece: Piece) -> str:
    html = escape(piece.text)
    if piece.face:
        html = (
            f'<span class="picture {escape(piece.classes)}" title="{html}">'
            f'<span aria-hidden="true">{escape(piece.face)}</span>'
            f'<span class="unseen">{html}</span></span>'
        )
    return "<mark>{}</mark>".format(html.replace("\n", "↵\n")) if piece.marked else html


def _words(pieces: list[Piece]) -> set[str]:
    return {word for piece in pieces for word in re.findall(r"\w+", piece.text.casefold())}


def _alike(one: str, other: str) -> bool:
    """Whether two texts differ, but only in capitals, spacing or punctuation."""
    letters = {re.sub(r"\W", "", text.casefold()) for text in (one, other)}
    return one != other and len(letters) == 1


def _word_by_word(one: str, other: str) -> tuple[list[Piece], list[Piece]]:
    """Both texts without pictures, with a mark on the stretch of words in which they differ."""
    first, second = re.findall(r"\w+|\W", one), re.findall(r"\w+|\W", other)
    start = len(commonprefix([first, second]))
    tail = len(commonprefix([first[start:][::-1], second[start:][::-1]]))

    def pieces(words: list[str]) -> list[Piece]:
        end = len(words) - tail
        before, differing, after = map("".join, (words[:start], words[start:end], words[end:]))
        return [Piece(before), Piece(differing, marked=True), Piece(after)]

    return pieces(first), pieces(second)
