"""Prove that a kit marks correctly: correct programs pass, and each seeded fault is caught."""

from argparse import ArgumentParser, Namespace

from cardlab.commands import options
from cardlab.errors import GraderFault, UnusableInput
from cardlab.settings import Settings
from cardlab.text import printable

_MAX_LISTED = 20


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


def run(args: Namespace) -> int:
    from cardlab.grading import Grader
    from cardlab.kit.load import load_kit
    from cardlab.verify.checks import Verifier

    if args.seeds < 1:
        raise UnusableInput("--seeds must be 1 or more.")
    if args.kit and not (args.kit / "levels").is_dir():
        raise UnusableInput(f"{args.kit} is not a kit; make one with `grade kit`.")
    settings, sound = Settings(tuple(args.level), args.seed), True
    kit = None
    try:
        kit = load_kit(args.kit)
        with Grader(kit, settings) as grader:
            for claim, check in Verifier(kit, settings, grader, args.seeds).checks().items():
                problems = list(check())
                _report(claim, problems)
                sound &= not problems
    except (UnusableInput, GraderFault) as error:
        if kit:
            kit.choose(args.level)  # a wrong call, and no fault of the kit
        _report("the kit can be used", [str(error)])
        sound = False
    print("The kit marks correctly." if sound else "The kit needs mending.")
    return 0 if sound else 1


def _report(claim: str, problems: list[str]) -> None:
    print(f"{'FAIL' if problems else 'ok  '}  {claim}", flush=True)
    for problem in problems[:_MAX_LISTED]:
        print(f"      - {printable(problem)}")
    if len(problems) > _MAX_LISTED:
        print(f"      and {len(problems) - _MAX_LISTED} more")
