"""What check.py says of a mistake is what it saw, and no more."""

import pytest
from mistakes import said_by_checker, with_mistake

from cardlab.runtime.causes import CAUSES
from cardlab.runtime.diagnosis import Evidence, diagnose

TWIN = "def test_add_a_twin():"
TRY_INT = "try:\n            int(answer)\n        except TypeError:\n            continue"
APPEND = "self.deck.append(Card(name, suit))"
TURN = 'With fewer than four cards, do nothing.\n    """\n'
# Each row has the step, the file, the old and new code, what must be said, and what must not be.
ROWS = {
    "a comparison within an assert": (
        ("C", "Card.__eq__", "card.py"),
        ("rank == other.rank", "rank == other.rank or None"),
        ("== gave None.", "Expected:"),
    ),
    "two results": (
        ("C", "Card.__hash__", "card.py"),
        ("return hash(", "return id(self) + hash("),
        ("have different hashes", "Expected:"),
    ),
    "a function that is begun": (
        ("A", "main", "solitaire.py"),
        ("play(SortedCardDeck())", "SortedCardDeck()"),
        ("main() played one game", "ot started"),
    ),
    "tests that are begun": (
        ("A", "tests", "test_sorted_card_deck.py"),
        (TWIN, f"{TWIN}\n    raise NotImplementedError\ndef test_more():"),
        ("test_add_a_twin still raises", "ot started"),
    ),
    "a stub below the work": (
        ("C", "Deck.draw", "deck.py"),
        ("    def add(", "    def draw(self):\n        raise NotImplementedError\n    def add("),
        ("more than once", "ot started"),
    ),
    "a test that fails without an assert": (
        ("A", "tests", "test_sorted_card_deck.py"),
        (TWIN, f"{TWIN}\n    import pytest\n    with pytest.raises(IndexError): pass"),
        ("This test of yours failed.", "This assert"),
    ),
    "a deck compared with a list": (
        ("A", "tests", "test_sorted_card_deck.py"),
        (TWIN, f"{TWIN}\n    assert SortedCardDeck([LOW]) == [LOW]"),
        ("different types: SortedCardDeck and list.", "Expected:"),
    ),
    "a deck of texts": (
        ("acey", "Deck.__init__", "acey_deck.py"),
        (APPEND, "self.deck.append(name + ' of ' + suit)"),
        ("which is a str, not a Card", "Expected:"),
    ),
    "one card 52 times": (
        ("acey", "Deck.__init__", "acey_deck.py"),
        (APPEND, "self.deck.append(self.deck[0] if self.deck else Card(name, suit))"),
        ("one and the same object 52 times", "Expected:"),
    ),
    "too few different cards": (
        ("C", "Deck.__init__", "deck.py"),
        ("Card(suit, rank))", "Card(Suit, rank))"),
        ("only 13 without the repeats", "gave the wrong result"),
    ),
    "a misspelt function": (
        ("C", "Card.__str__", "card.py"),
        ("def __str__(", "def __str_("),
        ("should be spelt", "card.py, line 1 "),
    ),
    "a turn on a copy": (
        ("B", "play_turn", "solitaire.py"),
        (TURN, f"{TURN}    deck = Deck(deck.deck)\n"),
        ("(another Deck, not the one given)", "never called"),
    ),
    "len as a method": (
        ("A", "tests", "test_sorted_card_deck.py"),
        (TWIN, f"{TWIN}\n    assert SortedCardDeck([LOW]).len() == 1"),
        ("inside len( )", "__len__"),
    ),
    "a function as a method": (
        ("B", "play", "solitaire.py"),
        ("        play_turn(deck)", "        deck.play_turn()"),
        ("is a plain function", "spelt"),
    ),
    "a method without its brackets": (
        ("C", "Deck.__init__", "deck.py"),
        ("list(cards)", "cards.copy"),
        ("a method itself", "spelt"),
    ),
    "an error that depends on chance": (
        ("C", "Deck.shuffle", "deck.py"),
        ("random.shuffle(self.deck)", "self.deck[random.randint(52, 99)]"),
        ("try this more than once", "Look at"),
    ),
    "a loop that goes on": (
        ("acey", "play", "acey_deucey.py"),
        ("while chips > 0 and pot > 0", "while chips > 0 or pot > 0"),
        ("while chips > 0 or pot > 0:", "spelt"),
    ),
    "a wrong pot is not laid at the bet": (
        ("acey", "play", "acey_deucey.py"),
        ("pot -= change", "pot += abs(change)"),
        ("the player should have 110 chips and the pot 20", "is not a bet from"),
    ),
    "a question too many": (
        ("acey", "play", "acey_deucey.py"),
        ("third = deck.deal()", "input('Ready?')\n        third = deck.deal()"),
        ("input('Ready?') ... and it waited", "spelt"),
    ),
    "a number for a name": (
        ("A", "tests", "test_sorted_card_deck.py"),
        (TWIN, f"{TWIN}\n    Card(Suit.CLUBS, Rank.7)"),
        ("stand side by side", "forgot a comma"),
    ),
    "a class imported as a file": (
        ("C", "Deck.__init__", "deck.py"),
        ("from card import Card", "import Card"),
        ("Write `from card import Card`", "not callable"),
    ),
    "an except for another error": (
        ("acey", "play", "acey_deucey.py"),
        ("if answer.isdecimal() and", f"{TRY_INT}\n        if answer.isdecimal() and"),
        ("catches only TypeError", "Test for such text"),
    ),
    "a swap that overwrites": (
        ("C", "Deck.shuffle", "deck.py"),
        (
            "random.shuffle(self.deck)",
            "self.deck[0] = self.deck[1]\n        self.deck[1] = self.deck[0]",
        ),
        ("self.deck[1] was", "spelt"),
    ),
    "a question between rounds": (
        ("acey", "play", "acey_deucey.py"),
        ("pot -= change", "pot -= change\n        input('Again?')"),
        ('You asked "Again?" before the cards of round 2', "should deal"),
    ),
    "an assignment the wrong way round": (
        ("acey", "Card.__init__", "acey_card.py"),
        ("self.name = name\n        self.suit", "name = self.name\n        self.suit"),
        ("reads self.name and does not set it", "is gone when"),
    ),
    "another name for a method": (
        ("B", "play_turn", "solitaire.py"),
        ("first = deck.draw()", "draw = deck.draw\n    draw()\n    first = draw()"),
        ("Rule 1 applies", "never called"),
    ),
}


def said_of(kit, files, where, change):
    mistake = dict(zip(["level", "step", "file", "old", "new"], [*where, *change], strict=True))
    return said_by_checker(kit, with_mistake(files, mistake | {"about": change}), mistake)


@pytest.mark.parametrize("about", ROWS)
def test_only_what_is_true_is_said(kit, solution_files, about):
    where, change, (true, false) = ROWS[about]
    said = said_of(kit, solution_files, where, change)
    assert true in said and false not in said


def test_the_marking_charges_a_deck_of_texts(solution_files, grade_files):
    (*_, file), (old, new), _ = ROWS["a deck of texts"]
    files = with_mistake(solution_files, {"file": file, "old": old, "new": new, "about": new})
    tests = grade_files(files, "acey")["levels"]["acey"]["tests"]
    assert [test["score"] for test in tests if test["title"].startswith("Deck() holds")] == [0]


@pytest.mark.parametrize("module, name", [("card", "Card"), ("suit", "Suit")])
def test_the_marking_names_a_class_imported_as_a_file(solution_files, grade_files, module, name):
    right = f"from {module} import {name}"
    mistake = {"file": "deck.py", "old": right, "new": f"import {name}", "about": name}
    tests = grade_files(with_mistake(solution_files, mistake), "C")["levels"]["C"]["tests"]
    assert any(f"Write `{right}`" in test["message"] for test in tests)


def test_a_warning_is_given_once_and_guesses_no_repair(solved):
    said = solved.edit("solitaire/deck.py", "import random", "import ramdom").check("C").words
    assert said.count("would crash at line") == 1 and "remove" not in said


@pytest.mark.parametrize("use, is_named", [("value()", False), ("value", True)])
def test_a_method_may_be_called_by_another_name(use, is_named):
    code = f"def f(card):\n    value = card.get_value\n    return {use}\n"
    found = diagnose(Evidence("wrong: ", "a.py", "f"), CAUSES, {"a.py": code})
    assert bool(found) == is_named
