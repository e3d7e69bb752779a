"""Finds the comment and docstring lines that a student wrote."""

import io
import re
import tokenize
from contextlib import suppress
from functools import cache

_NOT_PROSE = re.compile(r"!|-\*-|coding[:=]|(noqa|type:|ruff:|pylint:|fmt:)|>>>|> solution only")
_WORDS_IN_A_COPY = 6  # A shorter phrase, such as "shuffle a deck", can be the starter's by chance.
_BEFORE_A_STATEMENT = (tokenize.NEWLINE, tokenize.INDENT, tokenize.DEDENT)


def own_lines(source, starter):
    """Lines with words in them, unless they are the starter's, however those were wrapped."""
    given = _given(starter)
    all_given = f" {' '.join(given)} "
    lines = [(words, line) for line in _prose(source) if (words := _words(line))]
    own = {}
    for number, (words, line) in enumerate(lines):
        neighbours = [each for each, _ in lines[max(number - 1, 0) : number + 2]]
        stretches = [f"{a} {b}" for a, b in zip(neighbours, neighbours[1:], strict=False)]
        stretches += [words] if len(words.split()) >= _WORDS_IN_A_COPY else []
        if words not in given and not any(f" {each} " in all_given for each in stretches):
            own.setdefault(words, line)
    return list(own.values())


@cache
def _given(starter):
    return list(filter(None, map(_words, _prose(starter))))


def _prose(source):
    lines, previous = [], tokenize.NEWLINE
    with suppress(tokenize.TokenError, SyntaxError, ValueError):  # what came before still counts
        for token in tokenize.generate_tokens(io.StringIO(source).readline):
            if token.type == tokenize.COMMENT:
                lines.append(token.string.lstrip("#"))
            elif token.type != tokenize.NL:
                if token.type == tokenize.STRING and previous in _BEFORE_A_STATEMENT:
                    lines += token.string.lstrip("rRuU").strip("\"'").splitlines()
                previous = token.type
    return [line.strip() for line in lines if not _NOT_PROSE.match(line.strip())]


def _words(line):
    return " ".join(re.findall(r"[^\W\d_]+", line.casefold()))
