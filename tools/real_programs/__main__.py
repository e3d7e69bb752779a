"""Grades real students' programs, and reports what a person should read.

python tools/real_programs DATA > report.md                   every program
python tools/real_programs DATA --sample 100 --question 2     a seeded sample of one question
python tools/real_programs DATA wrong_1_191 --pages DIR       named programs, with their feedback

docs/figures.md describes the data and the method.
"""

import argparse
import random
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from findings import report
from marks import Graded, grade_all
from ordinary import compared, comparison, new_kit
from questions import Answer, Question, read_data, write_kit

from cardlab.errors import UnusableInput
from cardlab.files import write_whole
from cardlab.kit.load import load_kit
from cardlab.report.save import save_report


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path, metavar="DATA", help="the data set, as JSON or .json.gz")
    parser.add_argument("names", nargs="*", metavar="NAME", help="grade only these programs")
    parser.add_argument("--question", metavar="N", help="grade only this question's programs")
    parser.add_argument("--label", choices=["correct", "wrong"], help="grade only this label")
    parser.add_argument("--sample", type=positive, metavar="N", help="grade N, picked at random")
    parser.add_argument("--seed", type=int, default=0, help="of the sample")
    parser.add_argument("--pages", type=Path, metavar="DIR", help="write each one's feedback here")
    parser.add_argument("--strict", action="store_true", help="mend no slips")
    parser.add_argument(
        "--ordinary",
        action="store_true",
        help="make the kits with `grade new`, and compare with plain pytest, which is not confined",
    )
    parser.add_argument("--jobs", type=positive, default=2, help="how many to grade at once")
    return parser.parse_intermixed_args()


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError
    return int(text)


def chosen(answers: Sequence[Answer], args: argparse.Namespace) -> list[Answer]:
    if unknown := sorted(set(args.names) - {answer.name for answer in answers}):
        raise UnusableInput(f"{args.data} has no program {unknown[0]}; check the name.")
    fitting = [
        answer
        for answer in answers
        if (not args.names or answer.name in args.names)
        and (not args.question or answer.question == f"question_{args.question}")
        and (not args.label or answer.label == args.label)
    ]
    if not fitting:
        raise UnusableInput(f"No program in {args.data} fits those options; leave one out.")
    if args.sample and args.sample < len(fitting):
        return random.Random(args.seed).sample(fitting, args.sample)
    return fitting


def write_pages(graded: Sequence[Graded], root: Path, folder: Path) -> None:
    kit = load_kit(root)
    for each in graded:
        for answer in each.answers:
            own = folder / Path(answer.name).name
            write_whole(own / f"{answer.question}.py", answer.source)
            if each.score:
                submission = each.score["submission"] | {"name": answer.name}
                save_report(each.score | {"submission": submission}, own, kit)


def graded_with(kit: Path, answers: Sequence[Answer], args: argparse.Namespace) -> list[Graded]:
    graded = grade_all(answers, kit, args.jobs, args.strict)
    if args.pages:
        write_pages(graded, kit, args.pages)
    return graded


def beside_pytest(
    questions: Sequence[Question], answers: Sequence[Answer], root: Path, args: argparse.Namespace
) -> str:
    graded, found = [], []
    for question in questions:
        if own := [answer for answer in answers if answer.question == question.name]:
            kit = new_kit(question, root)
            graded += (these := graded_with(kit, own, args))
            found += compared(question, kit, these, args.jobs)
    return report(graded) + comparison(found)


def main() -> None:
    args, start = parse_arguments(), time.monotonic()
    questions, everyone = read_data(args.data)
    answers = chosen(everyone, args)
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        if args.ordinary:
            text = beside_pytest(questions, answers, root, args)
        else:
            write_kit(questions, root)
            text = report(graded_with(root, answers, args))
    sys.stdout.buffer.write(text.encode())
    seconds = time.monotonic() - start
    print(f"Graded {len(answers)} of {len(everyone)} programs in {seconds:.0f} s.", file=sys.stderr)


if __name__ == "__main__":
    try:
        main()
    except UnusableInput as error:
        sys.exit(str(error))
