"""A results folder as an earlier release wrote it still opens whole.

released/results.tar.xz holds a Canvas download of three sample students, and what release 0.1 made
of it with `--level C --seed 7 --adjustments FILE`. The third student's zip is damaged.

released/term-0.2.tar.xz holds two terms of release 0.2, both with attempt = "best". The Moodle term
has an earlier attempt, an extension, adjustments and a marker's file. In the Blackboard term, a
time was given and withdrawn, and one student handed in level C and then Acey Deucey alone.
"""

import csv
import json
import tarfile
from pathlib import Path

import pytest
from sample_class import level_c, write

from cardlab.commands.main import main


def rows():
    with Path("results/grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def unpack(name, folder):
    with tarfile.open(Path(__file__).parents[1] / "released" / name) as tar:
        write(folder, ((each.name, tar.extractfile(each).read()) for each in tar if each.isreg()))


@pytest.fixture
def released(tmp_path, monkeypatch):
    unpack("results.tar.xz", tmp_path)
    monkeypatch.chdir(tmp_path)


def test_the_marks_adjustments_and_reasons_survive(released, capsys):
    before, adjustments = rows(), Path("results/adjustments.csv").read_bytes()
    assert [row["total"] for row in before] == ["97.5", "98", ""]

    assert main(["class", "download.zip", "--out", "results"]) == 0

    assert not Path("results/earlier").exists()
    assert "Marks that moved" not in capsys.readouterr().out
    assert [{name: row[name] for name in before[0]} for row in rows()] == before
    assert Path("results/adjustments.csv").read_bytes() == adjustments
    folder = Path("results/students", before[0]["folder"])
    score = json.loads((folder / "score.json").read_bytes())
    assert (score["seed"], score["levels"]["C"]["automatic_score"]) == (7, 100)
    assert "Late, by a day" in (folder / "feedback.html").read_text("utf-8")
    assert (folder / "files/solitaire/deck.py").exists()


def test_a_script_of_release_0_2_can_ask_for_a_mark(released, term):
    from cardlab.classroom.attempts import MarkKeeper
    from cardlab.classroom.by_hand import HandMarking
    from cardlab.classroom.paperwork import read_paperwork
    from cardlab.classroom.record import load_record, terms_digest
    from cardlab.classroom.store import Store
    from cardlab.commands.classroom import remembered_request

    term.run("download.zip")
    request, store = remembered_request(Path("results"), None), Store(Path("results"))
    record = load_record(store)
    hand_in = next(iter(record.hand_ins.values()))
    paperwork = read_paperwork(request, [each.student for each in record.hand_ins.values()])
    by_hand = HandMarking(request, store, record)
    keeper = MarkKeeper(request, store, terms_digest(record.terms), paperwork, by_hand)
    assert keeper.of(hand_in).final["score"] == 97.5


def test_its_attempts_are_followed_when_a_renamed_student_hands_in_again(released, term, kit):
    report = Path("results/students/student2sample-1002/feedback.html").read_bytes()
    Path("results/adjustments.csv").write_text("student,level,points,reason\n1002,C,-1,Style\n")
    said = term.run(write(Path("new.zip"), [("renamedsample_1002_900_hw.zip", level_c(kit, 2))]))
    assert "student2sample-1002: adjustment-old" in said
    assert "student2sample-1002: C 98 to 99" in said
    assert [page.read_bytes() for page in Path("results/earlier").rglob("*.html")] == [report]


@pytest.fixture
def term_of_0_2(tmp_path, monkeypatch):
    def enter(platform):
        unpack("term-0.2.tar.xz", tmp_path)
        monkeypatch.chdir(tmp_path / platform)

    return enter


@pytest.mark.parametrize("download", [[], ["download.zip"]])
def test_sheets_attempts_and_marks_by_hand_survive(term, term_of_0_2, download):
    term_of_0_2("moodle")
    before, kept = rows(), ["adjustments.csv", "extensions.csv", "review/one.json"]
    files = [Path("results", name).read_bytes() for name in kept]
    assert [row["final"] for row in before] == ["23.4", "20.7"]
    for _ in range(2):
        said = term.run(*download)
        assert ("an earlier release gave" in said) != bool(download)
        assert "Marks that moved" not in said
        assert rows() == before
    assert [Path("results", name).read_bytes() for name in kept] == files
    page = Path("results/students/sample-student-1-1001/feedback.html").read_text("utf-8")
    assert "Well laid out." in page


def test_a_withdrawn_time_and_a_level_that_fell_to_0_are_put_right(term, term_of_0_2):
    term_of_0_2("blackboard")
    assert term.column("final") == ["100", "90", "100"]
    assert "Marks that moved (2)" in term.run()
    assert term.column("final") == ["80", "90", "197"]


def test_a_later_releases_folder_is_refused(term, term_of_0_2):
    term_of_0_2("blackboard")
    Path("results/.cardlab/attempts.json").write_text('{"version": 3, "value": {}}')
    assert "upgrade to open it" in term.run(status=2)
