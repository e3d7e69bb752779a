"""Scores made up for the tests of how a score is shown."""

from cardlab.score.totals import with_totals


def check(name, outcome="passed", points=10, **fields):
    blank = dict.fromkeys(["message", "hint", "code", "expected", "actual", "note", "exhibit"], "")
    return {
        "id": name,
        "title": name,
        "outcome": outcome,
        "score": points if outcome == "passed" else 0,
        "max_score": points,
        "required": False,
        "file": "deck.py",
        "location": None,
        **blank,
        **fields,
    }


def level(title, *tests, fix_first=None):
    unfinished = [test["id"] for test in tests if test["outcome"] != "passed"]
    return {
        "title": title,
        "status": "graded" if tests else "missing",
        "max_score": 100,
        "pass_mark": 80,
        "fix_first": fix_first or next(iter(unfinished), None),
        "tests": list(tests),
    }


def score_of(levels, adjustments=None, **fields):
    score = {
        "schema": 1,
        "student": {"name": "Sample Student", "id": "sample001"},
        "levels": levels,
        "notices": [],
        "submission": {"name": "hw1", "digest": "a" * 64},
        "kit": {"version": "0.1.0", "digest": "b" * 64, "ladder": ["C", "B", "A"]},
        "seed": 0,
        "python": "3.12.0",
        "isolation": ["process", "limits", "user"],
    }
    return with_totals(score | fields, adjustments or {})


def mixed_score():
    """One level of each kind: passed, failing, not started and missing."""
    rule = check(
        "Rule 4 removes the middle two cards",
        "failed",
        25,
        file="solitaire.py",
        message="After one turn on 4 of Clubs, 8 of Clubs, Queen of Spades, Queen of Clubs, "
        "8 of Diamonds the deck is wrong.",
        code="from solitaire import play_turn\nplay_turn(deck)  # 4 of Clubs is in front",
        expected="8 of Diamonds, 4 of Clubs, Queen of Clubs",
        actual="8 of Diamonds, Queen of Clubs, 4 of Clubs",
        hint="Cards that stay go to the back in their order.",
    )
    crash = check(
        "A short deck is left alone",
        "failed",
        12.5,
        file="solitaire.py",
        message="IndexError: pop from empty list",
        location={"file": "solitaire.py", "line": 14, "text": "first = deck.draw()"},
        hint="Count the cards before you draw.",
    )
    levels = {
        "C": level(
            "Cards and decks",
            check("A new deck has 52 cards", points=90),
            check("shuffle() mixes the deck", note="Some orders come up more often than others."),
        ),
        "B": level(
            "Solitaire", check("A game ends", points=62.5), rule, crash, fix_first=crash["id"]
        ),
        "A": level(
            "A deck that stays sorted",
            check("Cards can be ordered", "not_started", 40, file="card.py", hint="Suit first."),
            check("add() keeps the order", "not_started", 60, required=True),
        ),
        "acey": level("Acey Deucey"),
    }
    notices = [
        {"code": "no-readme", "message": "There is no readme.txt.", "review": False},
        {"code": "two-copies", "message": "There are two copies of deck.py.", "review": True},
    ]
    return score_of(levels, {"B": [{"points": 2.5, "reason": "Shown in the lab"}]}, notices=notices)


def score_saying(text):
    """A score with `text` wherever a student's words can reach."""
    said = dict.fromkeys(["message", "code", "expected", "actual", "note", "exhibit"], text)
    place = {"file": text, "line": 1, "text": text}
    return score_of(
        {"C": level("Cards and decks", check("A check", "failed", 100, location=place, **said))},
        {"C": [{"points": 1, "reason": text}]},
        student={"name": text, "id": text},
        submission={"name": text, "digest": "a" * 64},
        notices=[{"code": "sample", "message": text, "review": False}],
    )
