"""The ways in which a line that Python cannot read may have been meant."""

from __future__ import annotations

import builtins
import keyword
import re
from collections.abc import Iterator

from ..outline import indentation, masked
from .spelling import near

Rewrite = tuple[str, dict[int, str]]  # what the slip is, and the new text of each line by index

_CLOSER_OF = {"(": ")", "[": "]", "{": "}"}
_BLOCK = r"\s*(def|class|if|elif|else|for|while|try|except|finally|with|match|case)\b"
# Each is a pattern, what it stands for, and what to tell the student.
_HABITS = [
    (r"[^\S\n\t\f ]", " ", "This has no-break spaces, often from pasting. Retype its spaces."),
    ("[\u200b-\u200f\u2060\ufeff\xad]", "", "This has an invisible character. Retype the line."),
    ("[“”„]", '"', "Python needs straight quotes, and these are curly."),
    ("[‘’]", "'", "Python needs straight quotes, and these are curly."),
    ("[−–—]", "-", "This dash is not the minus sign that Python needs."),
    (r"(?<![^\n]) *?(>>>|\.\.\.) ", "", "The prompt `>>>` was pasted with the code. Delete it."),
    (r"(?<![^\n])( *)>>> ", r"\1", "The prompt `>>>` was pasted with the code. Delete it."),
    (r"(?<![^\n])```\w*", "", "The marks ``` were pasted with the code. Delete them."),
]
_TOKENS = [
    (
        r"(?<![=!<>+*/%-])=(?![=<>!])|===",
        "==",
        "Comparing needs `==`. A single `=` stores a value.",
    ),
    (r"==", "=", "Giving a value needs a single `=`. Two of them compare."),
    (r"=>|> =|≥", ">=", "Python writes this as `>=`."),
    (r"=<|< =|≤", "<=", "Python writes this as `<=`."),
    (r"<>|=!|!==|! =|≠", "!=", "Python writes this as `!=`."),
    (r" *&& *", " and ", "Python writes `&&` as `and`."),
    (r" *\|\| *", " or ", "Python writes `||` as `or`."),
    (r"!(?!=) *", "not ", "Python writes `!` as `not`."),
    (r"\b(else if|elseif|elsif|else(?= +[^ :]))", "elif", "A further condition needs `elif`."),
    (r"\belif(?= *:)", "else", "A last branch with no condition needs `else`."),
    (r" *([+-])\1(?=;? *$)", r" \1= 1", "Python has no `++` or `--`."),
    (r"\bnew +(?=\w)", "", "Python makes an object without the word `new`."),
    (r"^( *)//", r"\1#", "A comment in Python starts with `#`."),
    (r"(?<=def )(\w+) *(?=:)", r"\1()", "A function's name needs brackets after it."),
    (r"(?<=\(self) +(?=\w)", ", ", "A comma is missing."),
]


def habits(source: str) -> Iterator[Rewrite]:
    """An editor, or pasting, does these things to many lines at once."""
    lines, mask = source.split("\n"), masked(source)
    for pattern, meant, about in _HABITS:
        text = source
        for found in reversed(list(re.finditer(pattern, mask))[:5000]):
            text = text[: found.start()] + found.expand(meant) + text[found.end() :]
        yield about, dict(enumerate(text.split("\n")))
    for width in (4, 8, 2):
        spaced = {
            n: " " * len(line[: _margin(line)].expandtabs(width)) + line.lstrip()
            for n, line in enumerate(lines)
            if "\t" in line[: _margin(line)]
        }
        yield "Tabs and spaces are mixed in the indentation. Use four spaces a step.", spaced


def around(source: str, error_at: int) -> Iterator[Rewrite]:
    """The likeliest first. Python often notices a slip some lines after or before it."""
    lines, masks = source.split("\n"), masked(source).split("\n")
    code = [n for n, mask in enumerate(masks) if mask.strip() and len(mask) < 300]
    nearest = sorted(code, key=lambda n: (abs(n - error_at + 0.1), n))
    suspects = (
        [error_at, *[n for n in code if n < error_at][-1:]] if error_at in code else nearest[:2]
    )
    words = re.findall(r"\w+", source)
    familiar = {word for word in set(words) if words.count(word) > 1} | {*dir(builtins)}
    for n in suspects:
        yield from _on_line(n, _in_one_line(lines[n], masks[n], familiar))
    yield from _docstrings(source, lines)
    for bracket, wrong in _lacking_brackets("\n".join(masks)):
        for n in nearest[:16]:
            yield from _on_line(n, _brackets(lines[n], masks[n], bracket, wrong, {*words}))
    uneven = [n for n in nearest if indentation(lines[n]) % 4]
    for n in dict.fromkeys([*uneven[: 2 * (len(uneven) <= 2)], *suspects]):
        yield from _indents(n, lines, code)
    for n in suspects:
        yield from _on_line(n, _inserted(lines[n], masks[n], ":", "A colon is missing."))


def _on_line(n: int, rewrites: Iterator[tuple[str, str]]) -> Iterator[Rewrite]:
    return ((about, {n: text}) for about, text in rewrites)


def _in_one_line(line: str, mask: str, familiar: set[str]) -> Iterator[tuple[str, str]]:
    end = len(mask.rstrip())
    if re.match(_BLOCK, mask):
        colon = f"{line[:end].rstrip(';{ ')}:{line[end:]}"
        yield "A colon is missing at the end of the line.", colon
    for pattern, meant, about in _TOKENS:
        everywhere = line
        for found in reversed(list(re.finditer(pattern, mask))):
            start, stop = found.span()
            everywhere = everywhere[:start] + found.expand(meant) + everywhere[stop:]
            yield about, line[:start] + found.expand(meant) + line[stop:]
        yield about, everywhere
    yield "Python needs straight quotes, and these are curly.", re.sub("[“”]", '"', line)
    if printed := re.match(r"(\s*print) +(?=\S)", mask):
        yield "print needs brackets.", f"{printed[1]}({line[printed.end() : end]}){line[end:]}"
    for word in re.finditer(r"\w+", mask):
        for meant in near(word[0], keyword.kwlist) if not keyword.iskeyword(word[0]) else ():
            if word[0] not in familiar or word[0].lower() == meant:
                respelt = line[: word.start()] + meant + line[word.end() :]
                yield f"`{word[0]}` should be spelt `{meant}`.", respelt
    for quote in "\"'":
        if line.count(quote) % 2:
            yield from _inserted(line, line, quote, "A quote is missing.")


def _docstrings(source: str, lines: list[str]) -> Iterator[Rewrite]:
    """One unclosed docstring turns the rest of the file inside out, so look at every line."""
    about = "A docstring needs three quotes at each end."
    for n, line in enumerate(lines) if source.count('"""') % 2 else ():
        for short in re.finditer(r'(?<!")""(?!")|(?<!")"$|(?<= )"(?!")', line):
            if '"""' in line or short[0] == '""':
                yield about, {n: f'{line[: short.start()]}"""{line[short.end() :]}'}
        if line.count('"""') == 1 and line.strip() != '"""':
            yield about, {n: f'{line}"""'}


def _lacking_brackets(mask: str) -> Iterator[tuple[str, str]]:
    """Each bracket of which there are too few, with its partner, of which there are too many."""
    for opener, closer in _CLOSER_OF.items():
        if surplus := mask.count(opener) - mask.count(closer):
            yield (closer, opener) if surplus > 0 else (opener, closer)


def _brackets(
    line: str, mask: str, bracket: str, partner: str, words: set[str]
) -> Iterator[tuple[str, str]]:
    about = f"A bracket is missing: `{bracket}`."
    for word in re.finditer(r"\w+", mask) if bracket in _CLOSER_OF else ():
        for cut in range(1, len(word[0])):
            halves = word[0][:cut], word[0][cut:]  # `lenself` was `len(self`
            if any(len(half) > 1 and (half in words or hasattr(builtins, half)) for half in halves):
                yield about, f"{line[: word.start() + cut]}{bracket}{line[word.start() + cut :]}"
    yield from _inserted(line, mask, bracket, about)
    for n in reversed([n for n, character in enumerate(mask) if character in ")]}([{"]):
        if mask[n] == partner:
            yield f"There is one `{partner}` too many.", line[:n] + line[n + 1 :]
        elif mask[n] != bracket:
            yield f"This bracket should be `{bracket}`.", line[:n] + bracket + line[n + 1 :]


def _inserted(line: str, mask: str, text: str, about: str) -> Iterator[tuple[str, str]]:
    """`text` at each end of each word and sign, from the right."""
    edges = {edge for token in re.finditer(r"\w+|\S~*", mask) for edge in token.span()}
    return ((about, line[:n] + text + line[n:]) for n in sorted(edges, reverse=True))


def _indents(n: int, lines: list[str], code: list[int]) -> Iterator[Rewrite]:
    now, at = indentation(lines[n]), code.index(n)
    nearby = {indentation(lines[other]) for other in code[max(at - 12, 0) : at + 2]}
    depths = sorted(
        {0, *nearby, *(depth + 4 for depth in nearby)} - {now},
        key=lambda depth: (abs(depth - now), depth),
    )
    for depth in depths:
        about = f"This line should start with {depth} spaces, to line up with its block."
        yield about, {n: " " * depth + lines[n].lstrip()}
    block = [n]
    for later in code[at + 1 :]:
        starts_function = lines[later].lstrip().startswith(("def ", "class ", "@"))
        if indentation(lines[later]) < now + starts_function:
            break
        block.append(later)
    for depth in depths:
        moved = {k: " " * (indentation(lines[k]) + depth - now) + lines[k].lstrip() for k in block}
        yield f"This block should start with {depth} spaces.", moved


def _margin(line: str) -> int:
    return len(line) - len(line.lstrip())
