"""feedback.html in a real browser."""

import pytest
from sample_scores import check, level, mixed_score, score_of, score_saying

from cardlab.report.save import save_report

RANKS = [*map(str, range(2, 11)), "Jack", "Queen", "King", "Ace"]
DECK = [f"{rank} of {suit}" for suit in ("Clubs", "Diamonds", "Hearts", "Spades") for rank in RANKS]


@pytest.fixture
def show(page, kit, tmp_path):
    def show(score):
        save_report(score, tmp_path, kit)
        page.goto((tmp_path / "feedback.html").as_uri())
        return page

    return show


def test_the_page_leads_with_one_thing_to_fix(show):
    page = show(mixed_score())
    solitaire = page.get_by_role("region", name="B: Solitaire")
    first = page.get_by_role("region", name="Fix this first").get_by_role("article").inner_text()
    second = solitaire.get_by_role("article").inner_text()
    assert page.locator(".first").count() == 1
    assert first.startswith("IndexError: pop from empty list\n\nThe check: A short deck is left")
    for text in ("pop from empty", "solitaire.py, line 14", "deck.draw()", "Count the cards"):
        assert text in first
    assert "play_turn(deck)  # 4 of Clubs is in front" in second
    assert "The automatic score was 62.5" in solitaire.inner_text()
    assert "+2.5 Shown in the lab" in solitaire.inner_text()
    assert "Cards can be ordered" in page.get_by_role("region", name="A: A deck").inner_text()
    assert "acey_card.py" in page.get_by_role("region", name="Acey Deucey").inner_text()


@pytest.mark.parametrize(("cost", "said"), [(1, "costs 1 point"), (10, "costs 10 points")])
def test_a_mend_shows_its_cost(show, cost, said):
    score = mixed_score()
    score["levels"]["B"]["mends"] = [{"about": "A colon is missing.", "cost": cost, "changes": []}]
    assert show(score).get_by_text(said, exact=True).is_visible()


def test_passes_are_folded_away_but_their_notes_and_exhibits_are_not(show):
    outline = check("Outline", points=50, exhibit="# Deal the Ace of Clubs", note="Well put.")
    page = show(score_of({"C": level("Cards", check("A plain pass", points=50), outline)}))
    assert page.get_by_text("# Deal the Ace of Clubs").is_visible()
    assert page.get_by_text("Well put.").is_visible()
    assert page.locator(".picture").count() == 0
    assert not page.get_by_text("A plain pass").is_visible()
    page.get_by_text("Passed: 2 checks").click()
    assert page.get_by_text("A plain pass").is_visible()


def test_cards_are_drawn_and_a_screen_reader_hears_their_names(show):
    expected, actual = show(mixed_score()).get_by_role("definition").all()
    assert expected.bounding_box()["y"] == actual.bounding_box()["y"]
    colours = expected.locator(".card").evaluate_all(
        "all => all.map(e => getComputedStyle(e).color)"
    )
    assert colours[0] != colours[1] == colours[2]
    heard = expected.aria_snapshot()
    assert "8 of Diamonds" in heard and "Queen of Clubs" in heard and "♣" not in heard


def test_a_phone_never_scrolls_sideways(show, page):
    long = "x" * 300
    decks = {"expected": ", ".join(DECK), "actual": ", ".join(DECK[::-1])}
    test = check("Order", "failed", 100, code=long, message=long, **decks)
    page.set_viewport_size({"width": 320, "height": 640})
    show(score_of({"C": level("Cards and decks", test)}, student={"name": long, "id": None}))
    assert page.locator(".card").count() == 104
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_the_page_follows_a_dark_theme(show):
    page = show(mixed_score())
    backgrounds = set()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(backgrounds) == 2


def test_student_text_stays_text(show):
    markup = "</title></pre>\"'><script>document.title=1</script><img src=x>{{ 7*7 }}&amp;"
    tags = "[...document.querySelectorAll('*')].map(element => element.tagName)"
    plain = show(score_saying("plain words"))
    plain_tags, places = plain.evaluate(tags), plain.inner_text("body").count("plain words")
    page = show(score_saying(markup + "\u202e\x1b\ud800"))
    assert page.evaluate(tags) == plain_tags
    assert "SCRIPT" not in plain_tags
    assert page.inner_text("body").count(markup + r"\u202e\x1b\ud800") == places == 12


def test_one_error_that_stops_many_checks_is_shown_once(show):
    place = {"file": "card.py", "line": 3, "text": "class Card(:"}
    error = {"message": "Python cannot read your code.", "location": place}
    stopped = [check(f"Check {n}", "failed", hint=f"Hint {n}.", **error) for n in range(3)]
    wrong = [check(n, "failed", message="Wrong.", expected="52", actual=n) for n in ("40", "56")]
    spared = [check(f"Spared {n}", note="The cause lies in card.py.") for n in range(4)]
    page = show(score_of({"C": level("Cards", *stopped, *wrong, *spared)}))
    assert page.get_by_role("article").count() == 4
    page.get_by_text("Failed for the same cause: 2 checks").click()
    assert page.get_by_text("Check 2").is_visible()


def test_one_cause_is_one_box_in_every_level(show):
    def failing(*names):
        return [check(n, "failed", cause="A missing file", actual=n, code=n) for n in names]

    levels = {"C": level("Cards", *failing("a", "b")), "B": level("Game", *failing("c"))}
    page = show(score_of(levels))
    assert page.get_by_role("article").count() == 1
    page.get_by_text("Failed for the same cause: 2 checks").click()
    assert page.get_by_text("B: c").is_visible()


def test_large_text_on_a_phone_never_scrolls_sideways(show, page):
    session = page.context.new_cdp_session(page)
    session.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    page.set_viewport_size({"width": 320, "height": 640})
    show(mixed_score())
    assert page.evaluate("getComputedStyle(document.body).fontSize") == "32px"
    assert page.evaluate("document.documentElement.scrollWidth") == 320
