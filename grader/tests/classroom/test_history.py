"""The history of attempts, and the sheets that the results folder keeps."""

import errno
import io
import zipfile
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

import pytest
from sample_class import level_c, write

from cardlab.classroom.kept_sheets import keep_sheets, sheet_for
from cardlab.classroom.request import Request
from cardlab.course.history import AttemptRecord, has_stale_time, with_attempt, with_typed_time
from cardlab.errors import UnusableInput


def day(number):
    return datetime(2026, 3, number, 12)


def after(*runs):
    """Each run is like "a1": files a, with day 1 in the worksheet. "a1 alone" has no download."""
    history = []
    for run in runs:
        seen = AttemptRecord(run[0], worksheet_time=day(int(run[1])))
        history, _ = with_attempt(history, seen, has_download="alone" not in run)
    return [
        f"{each.id}{each.counted_time.day}{'?' if has_stale_time(history, place) else ''}"
        for place, each in enumerate(history)
    ]


@pytest.mark.parametrize(
    ("runs", "history"),
    [
        (["a1", "b2"], ["a1", "b2"]),
        (["b2", "a1"], ["a1", "b2"]),
        (["a1", "b2", "a1"], ["a1", "b2"]),
        (["a1", "b1"], ["a1", "b1?"]),
        (["a1", "b1", "b2 alone"], ["a1", "b2"]),
        (["a1", "a2 alone", "a2 alone"], ["a1", "a2?"]),
        (["a1", "a2 alone", "b2"], ["a1", "b2"]),
        (["a1", "a2 alone", "a2"], ["a1", "a2"]),
        (["a1", "b2", "b1"], ["a1", "b2"]),
        (["a1", "b2", "a2"], ["a1", "b2"]),
        (["a1", "b2", "c1", "c1"], ["a1", "b2", "c1?"]),
    ],
)
def test_downloads_and_worksheets_may_come_in_any_order(runs, history):
    assert after(*runs) == history


def test_a_download_may_choose_an_earlier_attempt_that_it_knows_to_be_earlier():
    first, second = AttemptRecord("a", day(1)), AttemptRecord("b", day(2))
    assert with_attempt([first, second], first) == ([first, second], 0)
    assert with_attempt([first, second], first, passed_over=[day(2)]) == ([second, first], 1)


@pytest.mark.parametrize(("own", "kept"), [(day(5), day(5)), (None, day(1))])
def test_only_a_time_that_the_platform_lacks_outlasts_its_row(own, kept):
    history = [*with_typed_time([AttemptRecord("a", own)], day(1)), AttemptRecord("b")]
    assert has_stale_time(with_typed_time(history, day(1)), 1)
    assert [each.counted_time for each in with_typed_time(history, None)] == [kept, None]


COURSE = 'due = 2026-03-06\nlevels = ["C"]\n[late]\npercent_per_day = 10\n'


def blackboard(kit, *attempts):
    name = "Cards_one_attempt_2026-03-0{}-12-00-00_hw.zip"
    return write(Path("class.zip"), [(name.format(n), level_c(kit, n, n < 9)) for n in attempts])


def test_an_old_download_is_pointed_out_and_its_attempt_can_be_made_to_count(term, kit):
    Path("course.toml").write_text(COURSE)
    term.run(blackboard(kit, 7, 9), "--course=course.toml")
    assert "one: older-download" in term.run(blackboard(kit, 7))
    assert term.column("final") == ["70"]
    [later] = Path("results/earlier/one").iterdir()
    assert f"delete earlier/one/{later.name}" in Path("results/staff/one.html").read_text("utf-8")
    later.rename("ruled-out")
    assert "older-download" not in term.run()
    assert term.column("final") == ["87.3"]


def test_the_sheet_of_times_can_name_an_earlier_attempt(term, kit):
    Path("course.toml").write_text(f'attempt = "best"\n{COURSE}')
    term.run(blackboard(kit, 7, 9), "--course=course.toml")
    [first] = Path("results/earlier/one").iterdir()
    for name, status in ("0123456789ab", 2), (first.name, 0):
        Path("t.csv").write_text(f"student,attempt,submitted\none,{name},2026-03-06 12:00\n")
        assert (f"write one of: {first.name}" in term.run("--times=t.csv", status=status)) == bool(
            status
        )
    assert term.column("final") == ["97"]


def test_an_attempt_that_was_never_graded_is_asked_for(term, kit, monkeypatch):
    Path("course.toml").write_text(f'attempt = "best"\n{COURSE}')
    with monkeypatch.context() as patch:
        patch.setattr("cardlab.classroom.store.Store.keep", stop)
        with suppress(KeyboardInterrupt, AssertionError):
            term.run(blackboard(kit, 5), "--course=course.toml")
    assert "stopped while it was grading" in term.run(status=2)
    assert "attempt-lost" in term.run(blackboard(kit, 9))
    assert "attempt-lost" not in term.run(blackboard(kit, 5))
    assert term.column("final") == ["97"]


def stop(*_):
    raise KeyboardInterrupt


def test_automatic_feedback_can_go_out_before_the_marking_by_hand(term, kit):
    Path("course.toml").write_text('levels = ["C"]\n[review]\nStyle.points = 10\n')
    download = write(Path("class.zip"), [("student1sample_1001_5_hw.zip", level_c(kit, 1))])
    assert "give it feedback-automatic.zip" in term.run(download, "--course=course.toml")
    with zipfile.ZipFile("results/feedback-automatic.zip") as early:
        [packed] = map(early.read, early.namelist())
    page = zipfile.ZipFile(io.BytesIO(packed)).read("feedback.html")
    assert b"Your mark so far <strong>100 of 110" in page
    assert not Path("results/feedback.zip").exists()
    Path("results/adjustments.csv").write_text(
        "student,level,points,reason\n1001,final,set 9,Agreed"
    )
    term.run()
    assert [path.name for path in Path("results").glob("*.zip")] == ["feedback.zip"]


def test_one_members_extension_counts_for_the_group(term, kit):
    Path("course.toml").write_text(COURSE)
    metadata = "submission_1:\n  :created_at: 2026-03-08 12:00:00 Z\n  :submitters:\n"
    metadata += "".join(f"  - :name: Sample\n    :sid: {each}\n" for each in "ab")
    files = {"submission_1/hw.zip": level_c(kit, 1), "submission_metadata.yml": metadata.encode()}
    Path("e.csv").write_text("student,due\na,2026-03-10\n")
    term.run(write(Path("class"), files.items()), "--course=course.toml", "--extensions=e.csv")
    assert term.column("final") == ["100", "100"]
    assert ["group-extension" in flags for flags in term.column("flags")] == [False, True]


FIRST, APPEAL, OTHER = "student,level,points,reason\na,C,1,One\n", "b,C,-2,Two\n", "c,C,3,Three\n"


@pytest.fixture
def give(tmp_path, kit):
    def give(text, forget=()):
        (tmp_path / "given.csv").write_text(text)
        request = Request(None, tmp_path, kit, adjustments=tmp_path / "given.csv", forget=forget)
        return " ".join(keep_sheets(request))

    give(FIRST)
    return give


def test_giving_a_sheet_again_never_undoes_an_edit_to_the_kept_copy(give, tmp_path):
    kept = tmp_path / "adjustments.csv"
    kept.write_text((FIRST + APPEAL).replace(",", ";"))
    for _ in range(2):
        assert "still count" in give(FIRST)
    with pytest.raises(UnusableInput, match="would undo your edits.*“b;C;-2;Two”"):
        give(FIRST + OTHER)
    assert "no longer" not in give(FIRST + OTHER + APPEAL)
    kept.write_text(FIRST + OTHER)
    with pytest.raises(UnusableInput, match="“b,C,-2,Two”"):
        give(FIRST + APPEAL)
    assert "no longer there: “c,C,3,Three”" in give(FIRST + APPEAL, forget=["adjustments"])
    assert kept.read_text() == FIRST + APPEAL
    assert len(list(tmp_path.glob("adjustments-previous*.csv"))) == 2


@pytest.mark.parametrize("error", [KeyboardInterrupt(), OSError(errno.ENOSPC, "Full")])
def test_a_whole_sheet_is_in_force_wherever_its_replacement_stops(give, tmp_path, kit, error):
    write_bytes, in_force = Path.write_bytes, set()
    for stop_at in range(3):  # The old sheet's copy, the new sheet, and the record of both.
        writes = count()

        def write_or_stop(path, data, stop_at=stop_at, writes=writes):
            if next(writes) == stop_at:
                raise error
            return write_bytes(path, data)

        with pytest.MonkeyPatch.context() as patch, pytest.raises(type(error)):
            patch.setattr(Path, "write_bytes", write_or_stop)
            give(FIRST + APPEAL)
        in_force.add(sheet_for(Request(None, tmp_path, kit), "adjustments").read_text())
    assert in_force == {FIRST, FIRST + APPEAL}


@pytest.mark.parametrize("name", ["attempts", "settings"])
def test_a_record_that_a_power_cut_has_emptied_is_not_passed_over(term, kit, name):
    term.run(blackboard(kit, 7), "--level=C")
    Path(f"results/.cardlab/{name}.json").write_text("")
    assert f"{name}.json is damaged" in term.run(status=2)
    Path(f"results/.cardlab/{name}.json").unlink()
    term.run()
