"""Ways to disguise a copied program, and how well each works against `grade class --similar`.

python grader/tests/disguises.py         prints the first table on copies in docs/figures.md
python grader/tests/disguises.py FILE    prints the second, from the Refactory programs in FILE
"""

import ast
import builtins
import gzip
import json
import random
import sys

from cardlab.kit.load import load_kit
from cardlab.report.listing import given_code, read_code
from cardlab.similarity.model import ComparedProgram
from cardlab.similarity.ranking import Comparer
from cardlab.similarity.sources import kit_programs


def renamed(text):
    """Every variable, argument, attribute, function and class has a new name."""
    tree = ast.parse(text)
    for node in ast.walk(tree):
        for field in ("id", "arg", "attr", "name"):
            name = getattr(node, field, None)
            kept = not isinstance(name, str) or name in ("self", *dir(builtins)) or "__" in name
            if not kept and not isinstance(node, ast.alias):
                setattr(node, field, f"my_{name[::-1]}")
    return ast.unparse(tree)


def reordered(text):
    """The functions of each module and class are shuffled."""
    tree = ast.parse(text)
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef):
            functions = [part for part in node.body if isinstance(part, ast.FunctionDef)]
            random.Random(0).shuffle(functions)
            node.body = [
                functions.pop() if isinstance(part, ast.FunctionDef) else part for part in node.body
            ]
    return ast.unparse(tree)


def recommented(text):
    """The old comments and docstrings are gone, and every function and line has a new one."""
    tree = ast.parse(text)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            old = ast.get_docstring(node) is not None
            node.body[:old] = [ast.Expr(ast.Constant(f"I wrote {node.name} myself."))]
    return ast.unparse(tree).replace(":\n", ":  # my own idea\n\n")


def disguised(text):
    return recommented(reordered(renamed(text)))


def annotated(text):
    """Every argument and result has a type."""
    tree = ast.parse(disguised(text))
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = ast.Name("object")
        elif isinstance(node, ast.FunctionDef):
            node.returns = ast.Name("object")
    return ast.unparse(tree)


def padded(text):
    """A statement that does nothing follows every statement."""
    tree = ast.parse(disguised(text))
    for node in list(ast.walk(tree)):
        if isinstance(getattr(node, "body", None), list):
            node.body = [new for old in node.body for new in (old, ast.parse("_ = 0").body[0])]
    return ast.unparse(tree)


def rewritten(text):
    """Padded, with every name wrapped in an expression that gives the same value."""

    class Wrap(ast.NodeTransformer):
        def visit_Name(self, node):
            read = isinstance(node.ctx, ast.Load)
            return ast.parse(f"[{node.id}][0]", mode="eval").body if read else node

    return ast.unparse(Wrap().visit(ast.parse(padded(text))))


def examples(kit):
    folders = sorted(path for path in kit.root.glob("examples/correct/*") if path.is_dir())
    return {folder.name: read_code(folder, kit) for folder in folders}


def copy_of(code, disguise, part=""):
    return {path: disguise(text) for path, text in code.items() if path.startswith(part)}


def copies_and_honest_pairs(kit, disguise, part=""):
    """For each example, a class of all the examples and one copy of it.

    Where only `part` is copied, the kit's sample submission stands in for the copier's own work.
    """
    honest = [ComparedProgram(name, name, code) for name, code in examples(kit).items()]
    rest = read_code(kit.root / "examples/sample-submission", kit) if part else {}
    comparer = Comparer(given_code(kit))
    for source in honest:
        copy = ComparedProgram("copy", "copy", rest | copy_of(source.code, disguise, part))
        pairs = comparer.pairs([*honest, copy, *kit_programs(kit)], list(kit.assignments))
        among_students = [pair for pair in pairs if not pair.second.startswith("kit/")]
        copied = next(p for p in among_students if (p.first, p.second) == (source.key, "copy"))
        yield copied, [pair for pair in among_students if pair.second != "copy"]


def main():
    kit = load_kit()
    print("| The copy | Above every honest pair | Stands out | Its score | Highest honest pair |")
    print("|---|---|---|---|---|")
    for label, *how in (
        ("renamed, reordered, with new comments", disguised),
        ("the same, with type annotations added", annotated),
        ("disguised as in the first row, Acey Deucey alone", disguised, "acey_deucey/"),
        ("disguised as in the first row, solitaire.py alone", disguised, "solitaire/solitaire.py"),
        ("a useless statement after every statement", padded),
        ("that, and every name wrapped in a useless expression", rewritten),
    ):
        trials = [(c, max(p.score for p in ps)) for c, ps in copies_and_honest_pairs(kit, *how)]
        scores = [copied.score for copied, _ in trials]
        print(
            f"| {label} | {sum(copied.score > top for copied, top in trials)} of {len(trials)} "
            f"| {sum(copied.stands_out for copied, _ in trials)} "
            f"| {min(scores):.2f} to {max(scores):.2f} | {max(top for _, top in trials):.2f} |"
        )
    honest = [ComparedProgram(name, name, code) for name, code in examples(kit).items()]
    pairs = Comparer(given_code(kit)).pairs([*honest, *kit_programs(kit)], list(kit.assignments))
    closest = next(pair for pair in pairs if not pair.second.endswith(pair.first))
    print(f"\nThe closest honest pair, counting the kit's programs too: {closest}")


def short_programs(path):
    """Classes of 100 correct programs, first as they are and then with ten disguised copies."""
    with gzip.open(path) as file:
        questions = json.load(file)
    comparer = Comparer({})

    def standing_out(texts):
        programs = [ComparedProgram(key, key, {"a/x.py": text}) for key, text in texts.items()]
        return [(p.first, p.second) for p in comparer.pairs(programs, ["a"]) if p.stands_out]

    print("| Question | Programs that stand out, of 100 | Added copies that stand out, of 10 |")
    print("|---|---|---|")
    for number, question in questions.items():
        names = random.Random(1).sample(sorted(question["correct"]), 100)
        texts = {name: question["correct"][name] for name in names}
        flagged = {name for pair in standing_out(texts) for name in pair}
        pairs = standing_out(texts | {f"{n} copy": disguised(texts[n]) for n in names[:10]})
        print(f"| {number} | {len(flagged)} | {sum(b == f'{a} copy' for a, b in pairs)} |")


if __name__ == "__main__":
    short_programs(sys.argv[1]) if sys.argv[1:] else main()
