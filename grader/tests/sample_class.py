"""A class of distinct, model-written sample submissions, in each platform's layout.

python grader/tests/sample_class.py OUT --size 300 --platform canvas [--kinds correct,faulty]

OUT is a zip if it ends in .zip, and otherwise a folder.
"""

import argparse
import csv
import io
import tarfile
import zipfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from cardlab.kit.load import content_files, load_kit

KINDS = ("correct", "faulty", "runaway", "mispackaged", "corrupt")
PLATFORMS = ("canvas", "moodle", "blackboard", "brightspace", "gradescope", "folder")
# One student in so many is of this kind; the rest are correct and faulty by turns.
_RARE = {"runaway": 60, "corrupt": 30, "mispackaged": 10}
_RUNAWAYS = (
    b"def _endless(self):\n    while True:\n        pass\n",
    b"def _endless(self):\n    while True:\n        print('still going')\n",
    b"def _endless(self):\n    return _endless(self)\n",
)


@dataclass(frozen=True)
class Sample:
    number: int
    kind: str
    uploads: dict  # what the student handed in: file name -> bytes

    @property
    def name(self):
        return f"Sample Student {self.number}"

    @property
    def id(self):
        """The ID in the readme."""
        return f"sample{self.number:03}"

    def id_on(self, platform):
        """The ID in grades.csv."""
        return str(1000 + self.number) if platform in ("canvas", "moodle") else self.id


def samples(kit, size, kinds=KINDS):
    """The same students for the same arguments. A class of five has one of each kind."""
    styles = _correct_styles(kit)
    common = [kind for kind in kinds if kind not in _RARE] or list(kinds)
    seen = Counter()
    for number in range(1, size + 1):
        rare = (k for place, k in enumerate(_RARE, 3) if k in kinds and number % _RARE[k] == place)
        kind = next(rare, None) or min(common, key=seen.__getitem__)
        turn = seen[kind]
        seen[kind] += 1
        files = dict(styles[turn % len(styles) if kind == "correct" else 0])
        if kind == "faulty":
            files |= _fault(kit, turn)
        if kind == "runaway":
            runaway = _RUNAWAYS[turn % len(_RUNAWAYS)]
            files["solitaire/deck.py"] += b"\n\n" + runaway + b"\n\nDeck.display = _endless\n"
        yield Sample(number, kind, _pack(signed(files, number, kit), kind, turn))


def signed(files, number, kit):
    """`files` as one student's own: no two students have a file in common."""
    written = {name for each in kit.assignments.values() for name in each.solution}
    mark = f"\n_SAMPLE = {number}\n".encode()
    files = {
        path: data + mark if Path(path).name in written else data
        for path, data in files.items()
        if Path(path).stem.lower() != "readme"
    }
    return files | {
        "readme.txt": f"Name: Sample Student {number}\nID: sample{number:03}\n".encode()
    }


def solution(kit):
    return {
        f"{each.name}/{name}": text.encode()
        for each in kit.assignments.values()
        for name, text in {**each.solution, **each.provided}.items()
    }


def level_c(kit, number, flawed=False):
    """A zip that earns 100 at level C, or 97 if it is flawed. Only its readme is its own."""
    files = {
        f"solitaire/{name}": solution(kit)[f"solitaire/{name}"] for name in ("card.py", "deck.py")
    }
    files["solitaire/deck.py"] += b"Deck.display = lambda self: None\n" * flawed
    return zipped(files | signed({}, number, kit))


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, data in files.items():
            archive.writestr(zipfile.ZipInfo(path), data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _correct_styles(kit):
    folders = sorted(path for path in kit.root.glob("examples/correct/*") if path.is_dir())
    return [solution(kit)] + [
        {path.relative_to(folder).as_posix(): path.read_bytes() for path in content_files(folder)}
        for folder in folders
    ]


def _fault(kit, turn):
    from cardlab.verify.faults import read_faults

    faults = read_faults(kit)
    fault = faults[turn * 37 % len(faults)]  # a stride, so that a small class spans the levels
    return {f"{fault.assignment}/{name}": text.encode() for name, text in fault.files.items()}


def _pack(files, kind, turn):
    whole = zipped(files)
    if kind == "corrupt":
        broken = (whole[: len(whole) // 2], b"", b"Rar!\x1a\x07\x00" + whole)
        return {"hw.zip": broken[turn % len(broken)]}
    if kind != "mispackaged":
        return {"hw.zip": whole}
    if turn % 4 == 0:
        return {Path(path).name: data for path, data in files.items()}
    if turn % 4 == 1:
        return {"hw.zip": zipped({"Desktop/final.zip": whole, "__MACOSX/._final.zip": b"\0"})}
    if turn % 4 == 2:
        return {"My Work.ZIP": zipped({f"a/b/{path.title()}": d for path, d in files.items()})}
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for path, data in files.items():
            entry = tarfile.TarInfo(path)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return {"hw.tar": packed.getvalue()}


def layout(students, platform):
    """Each (path, bytes) of the platform's download."""
    metadata = "---\n"
    for sample in students:
        number, name = sample.number, sample.name
        attempt = f"Cards_{sample.id}_attempt_2025-12-05-11-49-00"
        for index, (file, data) in enumerate(sample.uploads.items()):
            path = {
                "canvas": f"student{number}sample_{1000 + number}_{100 * number + index}_{file}",
                "moodle": f"{name}_{1000 + number}_assignsubmission_file/{file}",
                "blackboard": f"{attempt}_{file}",
                "brightspace": f"{5000 + number}-77 - {name} - Dec 5, 2025 1149 AM - {file}",
                "gradescope": f"assignment_77_export/submission_{5000 + number}/{file}",
                "folder": f"{sample.id}/{file}",
            }
            yield path[platform], data
        if platform == "blackboard":
            yield f"{attempt}.txt", f"Name: {name} ({sample.id})\nAssignment: Cards\n".encode()
        metadata += (
            f"submission_{5000 + number}:\n  :submitters:\n  - :name: {name}\n"
            f"    :sid: {sample.id}\n    :email: {sample.id}@example.edu\n"
            "  :created_at: 2025-12-05 11:49:00.000000000 Z\n"
        )
    if platform == "brightspace":
        yield "index.html", b"<html></html>"
    if platform == "gradescope":
        yield "assignment_77_export/submission_metadata.yml", metadata.encode()


def export(students, platform):
    """The gradebook's export, with one empty column worth 20 points."""
    header, row = {
        "canvas": (
            "Student,ID,SIS User ID,SIS Login ID,Section,Cards (77)\r\n"
            "    Points Possible,,,,,20.00",
            lambda s: [f"Student {s.number}, Sample", s.id_on("canvas"), s.id, s.id, "001", ""],
        ),
        "moodle": (
            "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade)",
            lambda s: [f"Participant {s.id_on('moodle')}", s.name, "Submitted", "", "20.00", "-"],
        ),
        "blackboard": (
            "Last Name,First Name,Username,Cards [Total Pts: 20 Score] |77",
            lambda s: [f"Student {s.number}", "Sample", s.id, "Needs Grading"],
        ),
        "brightspace": (
            "OrgDefinedId,Last Name,First Name,Cards Points Grade <Numeric MaxPoints:20>,"
            "End-of-Line Indicator",
            lambda s: [f"#{s.id}", f"Student {s.number}", "Sample", "", "#"],
        ),
    }[platform]
    text = io.StringIO()
    csv.writer(text).writerows(map(row, students))
    return f"{header}\r\n{text.getvalue()}"


def write(out, entries):
    """Write (path, bytes) pairs as a zip or a folder, and return `out`."""
    out.parent.mkdir(parents=True, exist_ok=True)
    if out.suffix == ".zip":
        with zipfile.ZipFile(out, "w") as archive:
            for path, data in entries:
                archive.writestr(path, data)
    else:
        for path, data in entries:
            (out / path).parent.mkdir(parents=True, exist_ok=True)
            (out / path).write_bytes(data)
    return out


def write_class(out, kit, size, platform="canvas", kinds=KINDS):
    students = list(samples(kit, size, kinds))
    write(out, layout(students, platform))
    return students


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("out", type=Path, help="a new folder, or a .zip")
    parser.add_argument("--size", type=int, default=30)
    parser.add_argument("--platform", choices=PLATFORMS, default="canvas")
    parser.add_argument("--kinds", default=",".join(KINDS), help="default: %(default)s")
    parser.add_argument("--gradebook", type=Path, help="also write the platform's export here")
    args = parser.parse_args()
    kinds = args.kinds.split(",")
    if not set(kinds) <= set(KINDS):
        parser.error(f"--kinds takes any of {','.join(KINDS)}")
    if args.gradebook and args.platform not in PLATFORMS[:4]:
        parser.error(f"--gradebook needs one of {', '.join(PLATFORMS[:4])}")
    students = write_class(args.out, load_kit(), args.size, args.platform, kinds)
    if args.gradebook:
        args.gradebook.write_bytes(export(students, args.platform).encode())
    counts = Counter(sample.kind for sample in students)
    print(f"{args.out}: " + ", ".join(f"{count} {kind}" for kind, count in counts.items()))


if __name__ == "__main__":
    main()
