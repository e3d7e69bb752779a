"""Prove that a kit marks correctly: correct programs pass, and each seeded fault is caught."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable

from cardlab.commands import options
from cardlab.errors import GraderFault, UnusableInput
from cardlab.settings import Settings
from cardlab.text import printable


def add_arguments(parser: ArgumentParser) -> None:
    options.add_kit(parser)
    options.add_level(parser)
    options.add_seed(parser)
    parser.add_argument(
        "--seeds",
        type=int,
        default=1,
        metavar="N",
        help="grade the correct submissions with N seeds, from --seed up (default: 1)",
    )
    parser.add_argument(
        "--confirm",
        action="store_true",
        help="record that you have corrected the sentences about each changed function",
    )


def run(args: Namespace) -> int:
    from cardlab.grading import Grader
    from cardlab.kit.load import load_kit
    from cardlab.verify.changes import confirm
    from cardlab.verify.checks import Verifier

    if args.seeds < 1:
        raise UnusableInput("--seeds must be 1 or more.")
    if args.kit and not (args.kit / "levels").is_dir():
        raise UnusableInput(f"{args.kit} is not a kit; make one with `grade new` or `grade kit`.")
    settings, kit = Settings(tuple(args.level), args.seed), None
    try:
        kit = load_kit(args.kit)
        if args.confirm:
            for level in kit.choose(args.level):
                confirm(kit, level)
        with Grader(kit, settings, trusted=True) as grader:
            verifier = Verifier(kit, settings, grader, args.seeds)
            verdicts = [_report(claim, check()) for claim, check in verifier.checks().items()]
        for advice in verifier.advice():
            print(f"note  {printable(advice)}")
    except (UnusableInput, GraderFault) as error:
        if kit:
            kit.choose(args.level)  # An unknown level is the caller's mistake, not the kit's.
        verdicts = [_report("the kit can be used", [str(error)])]
    print("The kit marks correctly." if all(verdicts) else "The kit needs correcting.")
    return 0 if all(verdicts) else 1


def _report(claim: str, found: Iterable[str]) -> bool:
    """Whether the claim holds. A check that cannot go on does not stop the checks after it."""
    problems = []
    try:
        for problem in found:
            problems.append(problem)
    except (UnusableInput, GraderFault) as error:
        problems.append(str(error))
    print(f"{'FAIL' if problems else 'ok  '}  {claim}", flush=True)
    for problem in problems:
        print("      - " + "\n          ".join(map(printable, problem.split("\n"))))
    return not problems
