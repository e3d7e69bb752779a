"""Makes single slips of every kind that is mended, in every correct program, and marks them.

python tools/slips.py                 every slip at every place, which takes hours
python tools/slips.py --sample 600    a seeded sample, the same number of each kind

It prints the points lost in the worst-hit level, with mending off and on.
"""

import argparse
import ast
import io
import json
import keyword
import random
import statistics
import tokenize
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from cardlab.grading import Grader
from cardlab.intake.read import read_upload
from cardlab.kit.load import load_kit
from cardlab.kit.model import Kit
from cardlab.settings import Settings
from cardlab.stage.model import Submission
from cardlab.stage.pick import stage

Edit = tuple[str, int, int, int, str]  # the kind, the line, the columns to replace, the new text

_TOKENS = {"==": "=", ">=": "=>", "<=": "=<", "!=": "<>", "and": "&&", "or": "||", "+=": "=+"}
_TOKENS |= {"elif": "else if", "True": "true", "False": "false", "None": "null"}


@dataclass(frozen=True)
class Slip:
    kind: str
    program: str
    assignment: str
    file: str
    line: int
    text: str  # the line, with the slip in it


def correct_programs(kit: Kit) -> dict[str, Submission]:
    folders = [kit.root / "solutions", *sorted(kit.root.glob("examples/correct/*/"))]
    return {folder.name: stage(read_upload([folder]), kit) for folder in folders if folder.is_dir()}


def every_slip(programs: dict[str, Submission]) -> Iterator[Slip]:
    for name, submission in programs.items():
        for assignment, work in submission.work.items():
            for file, source in work.sources.items():
                lines, pick = source.split("\n"), random.Random(source)
                for kind, n, start, end, new in [*_in_tokens(source, pick), *_in_tree(source)]:
                    text = lines[n - 1][:start] + new + lines[n - 1][end:]
                    yield Slip(kind, name, assignment, file, n, text)


def sample(slips: Sequence[Slip], size: int, seed: int) -> list[Slip]:
    by_kind = defaultdict(list)
    for slip in slips:
        by_kind[slip.kind].append(slip)
    pick, share = random.Random(seed), max(size // len(by_kind), 1)
    return [slip for some in by_kind.values() for slip in pick.sample(some, min(share, len(some)))]


def losses(
    grader: Grader, kit: Kit, submission: Submission, slip: Slip, strict: bool
) -> dict[str, float]:
    """By level, for the assignment that has the slip."""
    work = submission.work[slip.assignment]
    lines = work.sources[slip.file].split("\n")
    lines[slip.line - 1] = slip.text
    work = replace(work, sources={**work.sources, slip.file: "\n".join(lines)})
    levels = [level for level in kit.levels if level.assignment == slip.assignment]
    score = grader.grade(replace(submission, work={slip.assignment: work}), levels, strict=strict)
    return {name: level["max_score"] - level["score"] for name, level in score["levels"].items()}


def _in_tokens(source: str, pick: random.Random) -> Iterator[Edit]:
    tokens = list(tokenize.generate_tokens(io.StringIO(source).readline))
    starts_a_line, follows_a_colon = True, False
    for before, token in zip([tokens[-1], *tokens], tokens, strict=False):
        text, (n, start), (last, end) = token.string, token.start, token.end
        if token.type in (tokenize.NEWLINE, tokenize.INDENT):
            starts_a_line, follows_a_colon = True, token.type == tokenize.INDENT
        elif token.type not in (tokenize.NL, tokenize.COMMENT, tokenize.DEDENT) and text:
            if starts_a_line:
                yield from _in_margin(n, start, follows_a_colon)
            starts_a_line = False
        if token.type == tokenize.OP and text == ":":
            yield "colon", n, start, end, ""
        elif token.type == tokenize.OP and text in "()[]{}":
            yield "bracket", n, start, end, ""
        elif token.type == tokenize.STRING:
            opening = start + len(text) - len(text.lstrip("frbFRB"))
            yield "quote", n, opening, opening + 1, ""
            yield "quote", last, end - 1, end, ""
            if text.count('"') == 2 and n == last:
                yield "token", n, start, end, text.replace('"', "“", 1).replace('"', "”")
        elif text in _TOKENS:
            yield "token", n, start, end, _TOKENS[text]
        elif token.type == tokenize.NAME:
            if (typo := _mistyped(text, pick)) and not keyword.iskeyword(typo):
                yield "misspelt", n, start, end, typo
            if (other_case := text[0].swapcase() + text[1:]) != text:
                yield "capital", n, start, end, other_case
            if text == "return" and token.line[end:].strip():
                yield "return", n, start, end + 1, ""
        elif text == "." and before.string == "self":
            yield "self", n, start - len("self"), end, ""


def _in_margin(n: int, margin: int, follows_a_colon: bool) -> Iterator[Edit]:
    yield "indentation", n, 0, 0, " "
    if margin:
        yield "indentation", n, 0, 1, ""
        yield "tab", n, 0, 4, "\t"
        yield "invisible", n, 0, margin, "\xa0" * margin
    if follows_a_colon:
        yield "indentation", n, 0, 4, ""
    yield "invisible", n, margin, margin, "\u200b"


def _in_tree(source: str) -> Iterator[Edit]:
    lines = source.split("\n")
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom) and node.lineno == node.end_lineno:
            yield "import", node.lineno, 0, len(lines[node.lineno - 1]), ""
        elif isinstance(node, ast.arg) and node.arg == "self":
            more = lines[node.lineno - 1][node.col_offset :].startswith("self, ")
            yield "self", node.lineno, node.col_offset, node.col_offset + 4 + 2 * more, ""
        elif isinstance(node, ast.FunctionDef) and len(node.body) > 2:
            last = node.body[-1]
            if isinstance(last, ast.Return) and isinstance(last.value, ast.Name):
                yield "return", last.lineno, 0, len(lines[last.lineno - 1]), ""


def _mistyped(word: str, pick: random.Random) -> str:
    """One letter dropped, doubled, or swapped with the next."""
    n = pick.randrange(len(word))
    swapped = word[:n] + word[n + 1 : n + 2] + word[n] + word[n + 2 :]
    typos = [word[:n] + word[n + 1 :], word[: n + 1] + word[n:], swapped]
    return pick.choice([typo for typo in typos if typo != word and typo.isidentifier()])


def _mark_all(slips: Sequence[Slip]) -> list[tuple[Slip, dict[str, float], dict[str, float]]]:
    kit = load_kit()
    programs = correct_programs(kit)
    with Grader(kit, Settings()) as grader:
        return [
            (
                slip,
                losses(grader, kit, programs[slip.program], slip, strict=True),
                losses(grader, kit, programs[slip.program], slip, strict=False),
            )
            for slip in slips
        ]


def _row(title: str, pairs: Sequence[tuple[float, float]]) -> str:
    cells = [title, str(len(pairs))]
    for lost in zip(*pairs, strict=True):
        within = sum(points <= 20 for points in lost) / len(lost)
        cells += [f"{statistics.median(lost):g}", f"{within:.1%}"]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sample", type=int, metavar="N", help="mark only about N of the slips")
    parser.add_argument("--seed", type=int, default=0, help="of the sample")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--log", type=Path, help="write each slip and its losses here, as JSON")
    args = parser.parse_args()
    every = list(every_slip(correct_programs(load_kit())))
    slips = sample(every, args.sample, args.seed) if args.sample else every
    with ProcessPoolExecutor(args.jobs) as pool:
        shares = pool.map(_mark_all, [slips[n :: args.jobs] for n in range(args.jobs)])
        marked = [each for share in shares for each in share]
    if args.log:
        args.log.write_text("\n".join(json.dumps([asdict(s), *rest]) for s, *rest in marked))

    groups = defaultdict(list)
    for slip, strict, mended in marked:
        level = max(strict, key=strict.__getitem__)
        if strict[level]:  # some slips change nothing, such as one in a comparison's message
            for title in (slip.kind, f"level {level}", "all"):
                groups[title].append((strict[level], max(mended.values())))
    print(f"{len(marked)} of {len(every)} slips marked; {len(groups['all'])} lose points unmended.")
    print("| Slips | Count | Median, strict | Within 20 | Median, mended | Within 20 |")
    print("|---|--:|--:|--:|--:|--:|")
    for title in sorted(groups, key=lambda title: (title == "all", " " in title, title)):
        print(_row(title, groups[title]))
    worse = sum(mended[level] > strict[level] for _, strict, mended in marked for level in strict)
    free = sum(any(strict.values()) and not any(mended.values()) for _, strict, mended in marked)
    print(f"Levels that mending lowered: {worse}. Slips that mending made free: {free}.")


if __name__ == "__main__":
    main()
