"""One student's uploads in turn, with the metadata that Gradescope documents."""

import json
import shutil
import tarfile
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import pytest
from sample_scores import check, level, score_of

from cardlab.commands.main import main
from cardlab.publish.gradescope import autograde

COURSE = """timezone = "UTC"
due = 2026-03-06
[deadlines]
C = 2026-02-20
[late]
percent_per_day = 10
"""


@pytest.fixture
def upload(tmp_path, monkeypatch, kit, solution_files):
    previous = []

    def upload(day, course=COURSE, **points):
        """The result of an upload that earns these points. Without points, it is unusable."""
        levels = {
            name: level(name) if each is None else level(name, check("a", points=each))
            for name, each in points.items()
        }
        score = score_of(levels) | {"isolation": ["user"]}
        grader = SimpleNamespace(grade=lambda _: score)
        monkeypatch.setattr(autograde, "Grader", lambda *_: nullcontext(grader))
        shutil.rmtree(tmp_path / "submission", ignore_errors=True)
        (tmp_path / "submission").mkdir()
        if points:
            (tmp_path / "submission/card.py").write_bytes(solution_files["solitaire/card.py"])
        plan = {"levels": [], "seed": 0, "feedback": "full", "visibility": "visible"}
        plan |= {"points": None, "course": course}
        (tmp_path / "source/plan.json").write_text(json.dumps(plan))
        time = f"2026-{day}T04:00:00.123456-08:00"
        metadata = {"created_at": time, "previous_submissions": previous}
        (tmp_path / "submission_metadata.json").write_text(json.dumps(metadata))
        result = autograde.autograde(tmp_path)
        for each in previous:
            each.pop("results", None)  # Gradescope gives only the latest upload's result.
        previous.append({"submission_time": time, "results": result})
        return result

    (tmp_path / "source").mkdir()
    monkeypatch.setattr(autograde, "load_kit", lambda _: kit)
    upload.previous = previous
    return upload


def test_a_level_that_was_on_time_stays_so_through_later_uploads(upload):
    assert upload("02-20", C=80, B=0)["score"] == 80
    assert upload("03-04", C=100, B=50)["score"] == 130
    assert upload("03-05")["score"] == 0
    last = upload("03-07", C=100, B=90)
    assert last["score"] == 80 + 81
    assert "tell your instructor" not in last["tests"][0]["output"]


def test_scores_that_a_crash_has_lost_are_reported(upload, capsys):
    upload("02-20", C=80, B=0)["extra_data"] = {"graded": False}
    for day in "03-05", "03-06":
        result = upload(day, C=100, B=90)
        assert result["score"] == 90
        assert "may be counted as late" in result["tests"][0]["output"]
        assert "Review: The scores of an earlier upload" in capsys.readouterr().out


@pytest.mark.parametrize("attempt", ["best", "latest"])
def test_everyone_is_told_that_gradescope_does_not_pick_the_best(upload, tmp_path, capsys, attempt):
    course, file = f'attempt = "{attempt}"', tmp_path / "course.toml"
    file.write_text(course)
    assert main(["gradescope", f"--out={tmp_path / 'a.zip'}", f"--course={file}"]) == 0
    said = [capsys.readouterr().out, upload("03-01", course, C=80)["output"]]
    said.append(upload("03-02", course)["output"])
    assert ["Submission History" in each for each in said] == [attempt == "best"] * 3


@pytest.mark.parametrize("course", [COURSE, None])
def test_a_level_that_an_upload_leaves_out_keeps_its_mark(upload, course):
    upload("02-20", course, C=85, B=None)
    for day in "03-04", "03-05":
        result = upload(day, course, C=None, B=90)
        assert result["score"] == sum(test.get("score", 0) for test in result["tests"]) == 175
        assert "letter B" in result["tests"][0]["output"]
        assert "keeps the mark that it earned" in result["tests"][1]["output"]
    assert result["extra_data"]["version"] == 2


@pytest.mark.parametrize(
    ("points", "score"), [({"C": 100, "B": 90}, 170), ({"C": 100, "B": None}, 130)]
)
def test_the_record_of_release_0_2_is_read(upload, points, score):
    """That record has an upload on time with C 80, and then one with C 100 and B 50."""
    with tarfile.open(Path(__file__).parents[1] / "released/term-0.2.tar.xz") as tar:
        upload.previous += json.load(tar.extractfile("gradescope.json"))["previous_submissions"]
    for day in "03-05", "03-06":
        assert upload(day, **points)["score"] == score
