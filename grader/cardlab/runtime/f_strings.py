"""Reads f-strings by the rules of Python 3.12 and later, on any Python and without a parser."""

from __future__ import annotations

import keyword
import re

_MAX_DEPTH = 12  # of fields inside fields
_STRING = r"""(?P<prefix>(?<!\w)[A-Za-z]{1,2})?(?P<quote>\"{3}|'{3}|"|')"""
_COMMENT = r"(?P<comment>\#[^\n]*)"
_QUOTE_OR_HASH = re.compile("[\"'#]")  # which is much quicker to search for than the next
_STRING_OR_COMMENT = re.compile(f"{_STRING}|{_COMMENT}")
_TOKEN = re.compile(rf"{_STRING}|{_COMMENT}|(?P<word>\w+)|!=|[^ \t]")
_CONVERSION = re.compile(r"[rsa](\s*)(?=[:}])")
_TEXT_PIECE = re.compile(r"""\\N\{[\w -]+\}|\\[^{}]|\{\{|\"{3}|'{3}|[{}\n"']""")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_CONSTANTS = ("True", "False", "None")

NESTED_QUOTES = "an f-string with its own kind of quotes inside { }"
BACKSLASH = "an f-string with a backslash inside { }"
LINE_BREAK = "an f-string with a line break or a comment inside { }"
LOOSE_FORMAT = "an f-string with this kind of format"
TEMPLATE = 'a template string, t"..."'


class _Malformed(Exception):
    """No Python can read the string."""


class StringReader:
    """Goes through a file once, and finds the strings that Python 3.11 cannot read."""

    def __init__(self, source: str) -> None:
        self.found: list[tuple[int, str]] = []  # a position in the source, and what is there
        self._source, self._position = source, 0
        self._text: list[tuple[int, int]] = []  # the spans of comments and of the text in strings
        while sign := _QUOTE_OR_HASH.search(source, self._position):
            start = _STRING_OR_COMMENT.search(source, max(sign.start() - 2, self._position))
            assert start
            found_before = len(self.found)
            try:
                self._string_or_comment(start, 0)
            except _Malformed:
                del self.found[found_before:]
                end = source.find("\n", self._position - 1)
                self._position = len(source) if end < 0 else end
                self._text.append((start.start(), self._position))

    def code(self) -> str:
        """The source at the same length, with spaces for comments and for the text in strings."""
        pieces, done = [], 0
        for start, end in sorted(self._text):
            if end > done:
                start = max(start, done)
                blanks = (" " * len(line) for line in self._source[start:end].split("\n"))
                pieces += [self._source[done:start], "\n".join(blanks)]
                done = end
        return "".join(pieces) + self._source[done:]

    def _string_or_comment(self, start: re.Match[str], depth: int) -> None:
        """`depth` counts the fields that this is in."""
        self._position = start.end()
        if start["comment"]:
            self._text.append(start.span())
            return
        prefix, quote = (start["prefix"] or "").lower().replace("r", ""), start["quote"]
        # In 'I don't know, can't', the letter t follows a quote, and starts no template.
        if prefix == "t" and not self._source.endswith(("'", '"'), 0, start.start()):
            self.found.append((start.start(), TEMPLATE))
        self._text_until(quote, quote, depth, has_fields=prefix in ("f", "t"))

    def _text_until(self, end: str, quote: str, depth: int, has_fields: bool) -> None:
        """Reads the text of a string, or else a field's format, whose `end` is a brace."""
        source, start = self._source, self._position
        while piece := _TEXT_PIECE.search(source, self._position):
            self._position = piece.end()
            if piece[0].startswith(end):
                self._text.append((start, piece.start()))
                self._position = piece.start() + len(end)
                return
            if piece[0].startswith(quote) or (piece[0] == "\n" and len(quote) == 1):
                raise _Malformed
            if has_fields and (piece[0] == "{" or (piece[0] == "{{" and end == "}")):
                self._text.append((start, piece.start()))
                self._position = piece.start() + 1
                self._field(quote, depth + 1)
                start = self._position
        self._position = len(source)
        raise _Malformed

    def _field(self, quote: str, depth: int) -> None:
        if depth > _MAX_DEPTH:
            raise _Malformed
        start = self._position
        end = self._expression(depth)
        expression = self._source[start : self._position]
        if quote in expression:
            self.found.append((start, NESTED_QUOTES))
        if "\\" in expression:
            self.found.append((start, BACKSLASH))
        if "\n" in expression and len(quote) == 1:
            self.found.append((start, LINE_BREAK))
        if end == "!":
            if not (conversion := _CONVERSION.match(self._source, self._position)):
                raise _Malformed
            if conversion[1]:
                self.found.append((start, LOOSE_FORMAT))
            end, self._position = self._source[conversion.end()], conversion.end() + 1
        if end == ":":
            self._text_until("}", quote, depth, has_fields=True)

    def _expression(self, depth: int) -> str:
        """Reads up to the `}`, `!` or `:` that ends it. A misplaced quote makes it malformed."""
        closers: list[str] = []
        before = ""  # the kind of the last token, if it was a whole value
        while token := _TOKEN.search(self._source, self._position):
            self._position, text = token.end(), token[0]
            if text in ("}", "!", ":") and not closers:
                return text
            if token["comment"]:
                self.found.append((token.start(), LINE_BREAK))
                self._string_or_comment(token, depth)
            elif token["quote"]:
                if before == "value" and not keyword.iskeyword(token["prefix"] or ""):
                    raise _Malformed
                self._string_or_comment(token, depth)
                before = "string"
            elif token["word"] and (text in _CONSTANTS or not keyword.iskeyword(text)):
                if before:
                    raise _Malformed
                before = "value"
            elif text in _CLOSERS.values():
                if closers[-1:] != [text]:
                    raise _Malformed
                closers.pop()
                before = "value"
            elif text != "\n":
                if text in _CLOSERS:
                    closers.append(_CLOSERS[text])
                before = ""
        self._position = len(self._source)
        raise _Malformed
