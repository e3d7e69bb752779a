"""The small changes that could make a statement, or a file, readable."""

from __future__ import annotations

import keyword
import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from ..outline import masked
from .reading import read_alone
from .spelling import is_one_slip_from

LineRewrite = tuple[str, dict[int, str]]  # what the slip is, and the new text of lines by index

TABS = "Tabs and spaces are mixed in the indentation. Use four spaces a step."
_CURLY = "Python needs straight quotes, and these are curly."
_COLON = "A colon is missing."
_CLOSER_OF = {"(": ")", "[": "]", "{": "}"}
_BLOCK = r"\s*(def|class|if|elif|else|for|while|try|except|finally|with|match|case)\b"
_MAY_HAVE_INNER_COLON = re.compile(rf"^{_BLOCK}|^\s*\w+ +([A-Z]|int|str|list)|[\[{{]|\blambda\b")
# Each is a pattern, what it stands for, and what to tell the student.
_HABITS = [
    (r"[^\S\n\t\f ]", " ", "This has no-break spaces, often from pasting. Retype its spaces."),
    ("[\u200b-\u200f\u2060\ufeff\xad]", "", "This has an invisible character. Retype the line."),
    ("[“”„]", '"', _CURLY),
    ("[‘’]", "'", _CURLY),
    ("[−–—]", "-", "This dash is not the minus sign that Python needs."),
    (r"(?<![^\n]) *?(>>>|\.\.\.) ", "", "The prompt `>>>` was pasted with the code. Delete it."),
    (r"(?<![^\n])```\w*", "", "The marks ``` were pasted with the code. Delete them."),
]
_SIGNS = [
    (r"(?<![=!<>+*/%-])=(?![=<>!])|===", "==", "Comparing needs `==`. One `=` stores a value."),
    (r"=>|> =|≥", ">=", "Python writes this as `>=`."),
    (r"=<|< =|≤", "<=", "Python writes this as `<=`."),
    (r"<>|=!|!==|! =|≠", "!=", "Python writes this as `!=`."),
    (r" *&& *", " and ", "Python writes `&&` as `and`, and `||` as `or`."),
    (r" *\|\| *", " or ", "Python writes `&&` as `and`, and `||` as `or`."),
    (r"(?<!=)!(?! *=) *", "not ", "Python writes `!` as `not`."),
    (r"\b(else if|elseif|elsif|else(?= +[^ :]))", "elif", "A further condition needs `elif`."),
    (r"\belif(?= *:)", "else", "A last branch with no condition needs `else`."),
    (r" *([+-])\1(?=;? *$)", r" \1= 1", "Python has no `++` or `--`."),
    (r"(?<== )new +(?=\w+\()", "", "Python makes an object without the word `new`."),
    (r"^( *)//", r"\1#", "A comment in Python starts with `#`."),
    (r"(?<=def )(\w+) *(?=:)", r"\1()", "A function's name needs brackets after it."),
    (r"(?<=\(self) +(?=\w)", ", ", "A comma is missing."),
]


class Rewrite(NamedTuple):
    about: str
    text: str
    rank: tuple[int, ...] = ()  # of two that are as plausible, the lower is the usual reading


def habits(source: str) -> Iterator[LineRewrite]:
    """Undoes what an editor, or pasting, does to many lines at once."""
    lines, mask = source.split("\n"), masked(source)
    for pattern, meant, about in _HABITS:
        text = _replaced(source, list(re.finditer(pattern, mask))[:5000], meant)
        yield about, dict(enumerate(text.split("\n")))
    for width in (4, 8, 2):
        margins = {n: line[: len(line) - len(line.lstrip())] for n, line in enumerate(lines)}
        tabbed = (n for n, margin in margins.items() if "\t" in margin)
        yield TABS, {n: margins[n].expandtabs(width) + lines[n].lstrip() for n in tabbed}


def docstrings(source: str) -> Iterator[LineRewrite]:
    """Ways to close a docstring. Any line may be at fault, as Python misreads all that follows."""
    about = "A docstring needs three quotes at each end."
    if source.count('"""') % 2 == 0:
        return
    for n, line in enumerate(source.split("\n")):
        for short in re.finditer(r'(?<!")""(?!")|(?<!")"$|(?<= )"(?!")', line):
            if '"""' in line or short[0] == '""':
                yield about, {n: f'{line[: short.start()]}"""{line[short.end() :]}'}
        if line.count('"""') == 1 and line.strip() != '"""':
            yield about, {n: f'{line}"""'}


def evident(text: str, familiar: Collection[str]) -> Iterator[Rewrite]:
    """Changes whose place and meaning the statement shows. `familiar` words are spelt rightly."""
    mask = masked(text)
    end = len(mask.rstrip())
    if re.match(_BLOCK, mask) and not mask[:end].endswith(":"):
        yield Rewrite(_COLON, f"{text[:end].rstrip(';{ ')}:{text[end:]}")
    for pattern, meant, about in _SIGNS:
        if every := list(re.finditer(pattern, mask)):
            for found in every:
                yield Rewrite(about, _replaced(text, [found], meant), (1,))
            yield Rewrite(about, _replaced(text, every, meant), (len(every),))
    if re.search("[“”]", text):
        yield Rewrite(_CURLY, re.sub("[“”]", '"', text))
    if text.count("'") % 2 and (inner := re.search(r"'([^'\"]*\w'\w[^'\"]*)'", text)):
        about = "A text with an apostrophe in it needs double quotes around it."
        yield Rewrite(about, _replaced(text, [inner], r'"\1"'))
    if printed := re.match(r"(\s*print) +(?=[^\s(])", mask):
        arguments = text[printed.end() : end]
        yield Rewrite("print needs brackets.", f"{printed[1]}({arguments}){text[end:]}")
    for word in re.finditer(r"\w+", mask):
        if keyword.iskeyword(word[0]):
            continue
        for meant in keyword.kwlist:
            is_typo = word[0] not in familiar and is_one_slip_from(word[0], meant)
            if meant != "del" and (is_typo or word[0].lower() == meant):
                about = f"`{word[0]}` should be spelt `{meant}`."
                yield Rewrite(about, _replaced(text, [word], meant))


def punctuation(text: str, words: Collection[str]) -> Iterator[Rewrite]:
    """A quote, bracket or colon at every place where it could stand. `words` are the known ones."""
    mask = masked(text)
    for quote in "\"'":
        if text.count(quote) % 2 == 0:
            continue
        for place in _edges(text):
            quoted = text[:place] + quote + text[place:]
            if read_alone(quoted):  # Ranking is slow, and most places leave the line unreadable.
                yield Rewrite("A quote is missing.", quoted, _rank_of_quotes(quoted, place))
    for opener, closer in _CLOSER_OF.items():
        if mask.count(opener) > mask.count(closer):
            yield from _brackets(text, mask, closer, opener)
        elif mask.count(opener) < mask.count(closer):
            yield from _brackets(text, mask, opener, closer)
            about = f"A `{opener}` is missing."
            for place in _joins(mask, words):  # `lenself` was `len(self`
                yield Rewrite(about, text[:place] + opener + text[place:], (1,))
    if _MAY_HAVE_INNER_COLON.search(mask):
        for place in reversed(_edges(mask)):
            yield Rewrite(_COLON, f"{text[:place]}:{text[place:]}", (1,))


def _brackets(text: str, mask: str, lacking: str, partner: str) -> Iterator[Rewrite]:
    """The usual reading closes a call or a list at the end, or drops the last of too many."""
    end = len(mask.rstrip().removesuffix(":").removesuffix(",").rstrip())
    only_groups = lacking == ")" and not re.search(r"[\w)\]]\([^()]*$", _without_pairs(mask))
    for place in _edges(mask):
        if lacking not in _CLOSER_OF and mask[place - 1 : place] == " ":
            continue  # the end of the word before gives the same reading, and is spaced as usual
        is_last = place <= end and not mask[place:end].strip(")]}")
        is_usual = is_last and lacking not in _CLOSER_OF and not only_groups
        rank = (0 if is_usual else 1,)
        yield Rewrite(f"A `{lacking}` is missing.", text[:place] + lacking + text[place:], rank)
    for found in reversed(list(re.finditer(r"[][(){}]", mask))):
        if found[0] == partner:
            is_usual = found.end() == end and partner == ")"
            rank = (0 if is_usual else 1,)
            yield Rewrite(f"There is one `{partner}` too many.", _replaced(text, [found], ""), rank)
        elif found[0] != lacking:
            about = f"This bracket should be `{lacking}`."
            yield Rewrite(about, _replaced(text, [found], lacking), (0,))


def _without_pairs(mask: str) -> str:
    count = 1
    while count:
        mask, count = re.subn(r"\([^()]*\)", "_", mask)
    return mask


def _rank_of_quotes(text: str, place: int) -> tuple[int, ...]:
    """The usual reading is spaced as code is, has no code in its strings, and keeps all words."""
    mask = masked(text)
    opens = mask[place] != "~"
    if opens:
        is_spaced = re.search(r"([ (\[{]|\w=|\bf)$", text[:place])
    else:
        is_spaced = re.match(r" \S|[,:)\]}]|\.\w|$", text[place + 1 :])
    strings = [text[found.start() : found.end()] for found in re.finditer(r"f?\S~+", mask)]
    code = r" [+*<>] |\w=|==|\w\(|\b(?:if|else|and|or)\b|, [\w.]+.$|^.f.*\{|^.,"
    signs = sum(len(re.findall(code, each)) for each in strings)
    signs += len(re.findall(r"~ *[\"']", mask))  # two strings with nothing between them
    if text[place] * 2 in text:  # An empty string is unusual too.
        signs += 1
    return (0 if is_spaced else 1, signs, -sum(map(len, strings)))


def _joins(mask: str, words: Collection[str]) -> Iterator[int]:
    for word in re.finditer(r"\w+", mask):
        for cut in range(1, len(word[0])):
            first, second = word[0][:cut], word[0][cut:]
            if any(len(half) > 2 and half in words for half in (first, second)):
                yield word.start() + cut


def _edges(mask: str) -> list[int]:
    """Each end of each word and sign, from the right."""
    tokens = re.finditer(r"\w+|\S~*", mask)
    return sorted({edge for token in tokens for edge in token.span()}, reverse=True)


def _replaced(text: str, matches: list[re.Match[str]], meant: str) -> str:
    for found in reversed(matches):
        text = text[: found.start()] + found.expand(meant) + text[found.end() :]
    return text
