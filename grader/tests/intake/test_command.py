"""Untidy and unusable input, all the way through `grade`."""

import json
import os
import subprocess
import sys

import pytest
from intake.packing import (
    CARD,
    CLEAN,
    FLAT,
    STARTER,
    marked,
    tarred,
    under,
    without,
    written,
    zipped,
)

ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def grade(folder, *words, **environment):
    return subprocess.run(
        [sys.executable, "-m", "cardlab", *map(str, words)],
        cwd=folder,
        env=os.environ | environment,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )


def full_marks(folder, *words):
    done = grade(folder, *words, "--out", "out")
    assert done.returncode == 0, done.stderr
    score = json.loads((folder / "out/score.json").read_bytes())
    assert score["score"] == score["max_score"] > 0
    return score


def test_everything_untidy_at_once(tmp_path):
    files = {}
    for path, data in without(CLEAN, "rank.py").items():
        text = data.decode().replace("from card ", "from Card ")
        text = text.replace("from deck ", "from hw1.solitaire.deck ")
        text = text.replace("from sorted_card_deck ", "from SortedCardDeck ")
        path = path.replace("/card.py", "/Card.py").replace("/deck.py", "/deck (1).py.txt")
        path = path.replace("/sorted_card_deck", "/SortedCardDeck").replace("readme", "README")
        files[path] = text.replace("\n", "\r\n").encode("utf-16")
    files |= dict.fromkeys(["solitaire/suit.py", "solitaire/random.py"], b"nothing = 0\n")
    inner = tarred(under("my hw1", files) | under("given", STARTER) | {"._card.py": b"\0"})
    written(tmp_path, {"hw.rar": zipped({"inner.tgz": inner})})
    score = full_marks(tmp_path, "hw.rar")
    assert score["student"] == {"name": "Sample Student", "id": "sample001"}
    noticed = {notice["code"] for notice in score["notices"]}
    assert noticed >= {"file-renamed", "import-renamed", "provided-edited", "copy-ignored"}


def test_accents_in_a_locale_that_is_not_utf8(tmp_path):
    files = CLEAN | {
        "readme.txt": "Name: Zoë Sample\nx500: sample001\n".encode("cp1252"),
        CARD: "from données import TRÈFLE\n".encode("cp1252")
        + CLEAN[CARD]
        + "TRÈFLE\n".encode("cp1252"),
        "solitaire/données.py": "TRÈFLE = '♣'\n".encode(),
        "solitaire/règles.txt": "♣\n".encode(),
    }
    written(tmp_path / "Zoë's work", files)
    done = grade(tmp_path, "Zoë's work", "--level", "C", **ASCII_LOCALE)
    assert done.returncode == 0, done.stderr
    [path] = tmp_path.glob("grades/*/score.json")
    score = json.loads(path.read_bytes())
    assert (score["score"], score["student"]["name"]) == (100, "Zoë Sample")


def test_loose_files(tmp_path):
    written(tmp_path, FLAT)
    assert full_marks(tmp_path, "card.py", "deck.py", "--level", "C")["score"] == 100


UNSIGNED = without(CLEAN, "readme.txt")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped(CLEAN)[:2000], "cut short"),
        (zipped({"\x1b[2Jé.java": b"a"}), "(found: \\x1b[2J"),
        (
            zipped({"north.zip": zipped(UNSIGNED), "south.zip": zipped(marked(UNSIGNED, 2))}),
            "grade class",
        ),
    ],
    ids=["cut", "no assignment file", "several students"],
)
def test_unusable_input_is_one_line_status_2_and_no_file(tmp_path, data, cause):
    paths = written(tmp_path, {"hw.zip": data})
    done = grade(tmp_path, "hw.zip", **ASCII_LOCALE)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr
    assert list(tmp_path.iterdir()) == paths
