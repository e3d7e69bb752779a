"""The report, in Markdown: the counts, and then every finding beside its program."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from marks import Graded

from cardlab.score.model import TestScore

Finder = Callable[[Graded], list[str]]  # what there is to say of one program, if anything


def report(graded: Sequence[Graded]) -> str:
    finders: dict[str, Finder] = {
        "Disagreements": _disagreement,
        "Mends": _mends,
        "Suspects in correct programs": lambda each: list(each.suspects),
        "Flags for review": _flags,
        "Named causes": _causes,
    }
    lines = ["# Real programs", "", *_counts(graded, finders), "", *_cause_counts(graded)]
    for title, finder in finders.items():
        found = [each for each in graded if finder(each)]
        if finder is _causes:  # Programs with the same cause are easiest to read together.
            found.sort(key=_causes)
        lines += ["", f"## {title}: {_programs(found)}"]
        for each in found:
            lines += entry(each, finder(each))
    return "\n".join(lines) + "\n"


def _counts(graded: Sequence[Graded], finders: dict[str, Finder]) -> list[str]:
    rows: dict[str, list[Graded]] = {}
    for each in graded:
        rows.setdefault(f"{each.answers[0].question}, {each.answers[0].label}", []).append(each)
    lines = [
        f"| Programs | Count | Agree | {' | '.join(finders)} |",
        "|---" + "|--:" * (2 + len(finders)) + "|",
    ]
    for title, row in [*sorted(rows.items()), ("all", graded)]:
        counts = [_programs(row), _programs(each for each in row if each.agrees)]
        counts += [_programs(filter(finder, row)) for finder in finders.values()]
        lines.append(f"| {title} | {' | '.join(map(str, counts))} |")
    return lines


def _cause_counts(graded: Sequence[Graded]) -> list[str]:
    counts: Counter[str] = Counter()
    for each in graded:
        for cause in sorted({test.get("cause", "") for test in _failed(each)} - {""}):
            counts[cause] += len(each.answers)
    rows = [f"| {cause} | {count} |" for cause, count in counts.most_common()]
    return ["| Named cause | Programs |", "|---|--:|", *rows]


def _programs(graded: Iterable[Graded]) -> int:
    return sum(len(each.answers) for each in graded)


def entry(each: Graded, findings: Sequence[str]) -> list[str]:
    first, *others = each.answers
    mark = f"{each.level['score']} of 100" if each.level else "no score"
    lines = ["", f"### {first.name}: {mark}", ""]
    if others:
        lines += [f"The same text: {', '.join(other.name for other in others)}.", ""]
    source = [f"{n:3} {line}" for n, line in enumerate(first.source.rstrip().split("\n"), start=1)]
    said = "\n".join(f"> {finding}" for finding in findings).split("\n")
    # Indented text is shown as it is, whatever a program holds.
    return lines + [f"    {line}".rstrip() for line in [*source, "", *said]]


def _failed(each: Graded) -> list[TestScore]:
    tests = each.level["tests"] if each.level else []
    return [test for test in tests if test["outcome"] != "passed"]


def _disagreement(each: Graded) -> list[str]:
    if each.agrees:
        return []
    if not each.score:
        return [f"It was not graded: {each.refusal}"]
    notices = [n["message"] for n in each.score["notices"] if not n["code"].startswith("readme")]
    if each.answers[0].label == "wrong":
        if borrowed := each.answers[0].borrowed:
            notices.append(f"It uses {', '.join(borrowed)}, which the given code defines.")
        return ["It is labelled wrong, but every case's result equals the course's.", *notices]
    failures = [_failure(test) for test in _failed(each)[:3]]
    return ["It is labelled correct, but loses marks.", *failures, *_mends(each), *notices]


def _failure(test: TestScore) -> str:
    got = f" Got: {test['actual']}" if test["actual"] else ""
    return f"{test['title']}. {test['message']}{got}"


def _mends(each: Graded) -> list[str]:
    findings = []
    for mend in each.level.get("mends", []) if each.level else []:
        findings.append(f"{mend['about']} It costs {mend['cost']}.")
        for change in mend["changes"]:
            findings.append(f"  line {change['line']} becomes: {change['after']}")
    return findings


def _flags(each: Graded) -> list[str]:
    notices = each.score["notices"] if each.score else []
    return [f"{notice['code']}: {notice['message']}" for notice in notices if notice["review"]]


def _causes(each: Graded) -> list[str]:
    """Each cause is given once for each place, with the cases for which it was named."""
    named: dict[tuple[str, int], list[TestScore]] = {}
    for test in _failed(each):
        if cause := test.get("cause"):
            line = test["location"]["line"] if test["location"] else 0
            named.setdefault((cause, line), []).append(test)
    findings = []
    for (cause, line), (first, *others) in named.items():
        findings += [f"{cause}, at line {line}" if line else cause, f"  {_failure(first)}"]
        if titles := dict.fromkeys(test["title"] for test in others):
            findings.append(f"  Also named for: {'; '.join(titles)}")
    return findings
