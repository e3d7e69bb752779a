"""Level A: ordering, SortedCardDeck and the second game."""

import operator

import pytest
from cards import ALL, SUITS, Card, fixed_deck, hand, names, words
from decks import (
    CARD_IMPORTS,
    DECK_IMPORTS,
    cards_in,
    expect_cards,
    expect_comparisons,
    expect_no_stand_in_for_false,
    expect_own_list,
    expect_usable,
    make_deck,
    make_list,
    plain,
    shorter,
)
from games import games_shown, runs_of_main, turn, was_played

from cardlab.marking.calls import Call, probe, theirs
from cardlab.marking.driver import show
from cardlab.runtime.outline import code_lines

UNSORTED, INSERTIONS = fixed_deck("a", "unsorted"), fixed_deck("a", "insertions")
LOW, MIDDLE, HIGH = hand("5C 5H 5S")
OTHER_OPERATORS = {"le": "<=", "gt": ">", "ge": ">="}
BY_LESS_THAN = {"le": "not b < a", "gt": "b < a", "ge": "not a < b"}
_ENDS = [Card(suit, value) for suit in SUITS for value in (2, 14)]
EDGES = [(a, b) for a in _ENDS for b in _ENDS if a.suit != b.suit]
KIND = "SortedCardDeck"


def pairs_of(suit):
    return [(Card(suit, a), Card(suit, b)) for a in range(2, 15) for b in range(2, 15)]


def within_a_suit(student):
    return pairs_of(student.random.choice(SUITS))


def across_suits(student):
    pairs = [student.random.sample(ALL, 2) for _ in range(60)]
    return EDGES + [(a, b) for a, b in pairs if a.suit != b.suit]


def is_wrong_only_as_less_than_is(student, name, pairs):
    """As when all four operators share a helper. The tests of < then charge that one mistake."""
    charged = EDGES + pairs_of("Clubs")  # Those tests always try these.
    data = [names(pair) for pair in charged + pairs]
    own, by_less_than = (
        student.get(probe.comparisons(Call(f"lambda a, b: {code}"), data))
        for code in (f"a {OTHER_OPERATORS[name]} b", BY_LESS_THAN[name])
    )
    is_wrong = own[: len(charged)] != [getattr(operator, name)(*pair) for pair in charged]
    return is_wrong and own == by_less_than and len(set(own)) > 1


def test_lower_rank(student):
    """Within a suit, < compares the ranks"""
    student.do(CARD_IMPORTS)
    expect_comparisons(student, "<", within_a_suit(student) + pairs_of("Clubs"), operator.lt)


def test_lower_suit(student):
    """Between suits, < compares the suits"""
    student.do(CARD_IMPORTS)
    expect_comparisons(student, "<", across_suits(student), operator.lt)


@pytest.mark.parametrize(("name", "sign"), OTHER_OPERATORS.items(), ids=OTHER_OPERATORS)
def test_operator(student, name, sign):
    """Cards compare with {sign}"""
    student.do(CARD_IMPORTS)
    pairs = within_a_suit(student) + across_suits(student)
    try:
        expect_comparisons(student, sign, pairs, getattr(operator, name))
    except AssertionError:
        if not is_wrong_only_as_less_than_is(student, name, pairs):
            raise
        student.note = (
            f"Your {sign} goes wrong exactly where your < does. That mistake is charged once, "
            "under <, and you keep these points."
        )


def test_false_is_false(student):
    """A comparison that does not hold gives False, and not None"""
    student.do(CARD_IMPORTS)
    for low, high in (hand("5C 9C"), hand("5C 5S"), hand("9C 5S"), hand("5C 5C")):
        for first, sign, second in [(high, "<", low), (high, "<=", low), (low, ">", high)]:
            expect_no_stand_in_for_false(student, f"{first.code} {sign} {second.code}")
        expect_no_stand_in_for_false(student, f"{low.code} >= {high.code}")


def start(student):
    student.do(f"{DECK_IMPORTS}\nfrom sorted_card_deck import SortedCardDeck")


def needs_sorting(student):
    """A class that only inherits does nothing forbidden, and has earned nothing yet."""
    start(student)
    make_deck(student, [HIGH, LOW], KIND)
    expect_cards(student, [LOW, HIGH], "The cards should be in ascending order.")


def test_full_sorted_deck(student):
    """SortedCardDeck() holds all 52 cards in order"""
    needs_sorting(student)
    student.new_example()
    student.do("deck = SortedCardDeck()")
    expect_cards(student, ALL, "The deck should run from the 2 of Clubs to the Ace of Spades.")
    expect_usable(student)
    student.new_example()
    student.attempt("SortedCardDeck().draw()")
    student.do("deck = SortedCardDeck()")
    expect_cards(student, ALL, "Drawing from one sorted deck should not change the next one.")


def test_sorts_a_list(student):
    """SortedCardDeck(cards) sorts those cards"""
    needs_sorting(student)
    decks = [UNSORTED, INSERTIONS, student.random.sample(ALL, 52), student.random.choices(ALL, k=9)]
    expect_sorted_after(student, Call("lambda deck: None"), [(cards, []) for cards in decks])


def expect_unless_deck_is_wrong(student, call, expected):
    """What a plain Deck gets wrong too is charged in level C, and ours cannot always stand in."""
    plain = student.attempt(Call(call.format("plain")))
    found = student.get(call.format("deck"))
    if found != expected and (plain.trouble or found != plain.value):
        student.fail(f"{call.format('deck')} gave the wrong result.", show(expected), show(found))


def test_is_a_deck(student):
    """SortedCardDeck is a Deck, and can do what a Deck does"""
    needs_sorting(student)
    student.expect("isinstance(deck, Deck)", True)
    student.do(Call("plain = Deck(probe.cards(probe.cards_in(deck)))"))
    expect_unless_deck_is_wrong(student, "len({})", 2)
    expect_unless_deck_is_wrong(student, "str({})", words([LOW, HIGH]))
    expect_unless_deck_is_wrong(student, "{}.look(1)", HIGH.returned)
    expect_unless_deck_is_wrong(student, "{}.draw()", LOW.returned)
    if cards_in(student) != cards_in(student, "plain"):
        expect_cards(student, [HIGH], "draw() should take the lowest card out.")


def test_sorts_its_own_copy(student):
    """SortedCardDeck(cards) leaves the caller's list alone"""
    needs_sorting(student)
    student.new_example()
    make_list(student, [MIDDLE, HIGH, LOW])
    student.do("deck = SortedCardDeck(cards)")
    unchanged = [card.returned for card in (MIDDLE, HIGH, LOW)]
    student.expect("cards", unchanged, shown="[str(card) for card in cards]")
    expect_cards(student, [LOW, MIDDLE, HIGH], "The cards should be in ascending order.")
    student.do("cards.clear()")
    expect_cards(student, [LOW, MIDDLE, HIGH], "Changing the list changed the deck too.")
    for cards in ([], [LOW], [LOW, HIGH]):  # which need no sorting
        expect_own_list(student, cards, KIND)


def test_empty_sorted_deck(student):
    """SortedCardDeck([]) is empty"""
    needs_sorting(student)
    student.new_example()
    student.do("deck = SortedCardDeck([])")
    expect_cards(student, [], "A deck made from an empty list should have no cards.")


def expect_added(student, cards, added):
    make_deck(student, cards, KIND)
    for card in added:
        student.do(f"deck.add({card.code})")
    expect_cards(student, sorted(cards + added), "The deck should hold every card, in order.")


def expect_sorted_after(student, action, cases):
    """Each case is the cards to start with, and those that `action` adds."""

    def wrong(batch):
        data = [[names(cards), names(added)] for cards, added in batch]
        results = student.get(probe.after_each(theirs.SortedCardDeck, action, data), cpu=1)
        return [names(sorted(a + b)) != after for (a, b), after in zip(batch, results, strict=True)]

    def smaller(case):
        cards, added = case
        fewer_cards = [(fewer, added) for fewer in shorter(cards) if fewer]
        return [(cards, fewer) for fewer in shorter(added)] + fewer_cards

    student.new_example()
    if case := student.smallest_failure(cases, wrong, smaller):
        expect_added(student, *case)
        student.fail("This deck went wrong only after others. Do your decks share something?")


def test_add_inside(student):
    """add(card) puts a card between its neighbours"""
    start(student)
    expect_added(student, [LOW, HIGH], [MIDDLE])
    expect_added(student, hand("2H AH"), hand("10H"))
    expect_added(student, hand("5C 5H"), hand("AC"))
    expect_usable(student)


def test_add_at_the_ends(student):
    """add(card) puts the lowest card in front and the highest at the back"""
    start(student)
    expect_added(student, [MIDDLE, HIGH], [LOW])
    expect_added(student, [LOW, MIDDLE], [HIGH])
    # Past 256, `is` stops working on numbers. So long a deck is slow to build, so fake it first.
    make_deck(student, [LOW], KIND)
    trouble = student.attempt(f"probe.crowd(deck, 256)\ndeck.add({HIGH.code})", cpu=2).trouble
    if trouble and "IndexError" in trouble.bases:
        student.new_example()
        student.do(f"deck = {KIND}([{LOW.code}] * 257)\ndeck.add({HIGH.code})", cpu=2)


def test_add_to_an_empty_deck(student):
    """add(card) works on an empty deck"""
    start(student)
    expect_added(student, [], [HIGH])
    student.do(f"deck.add({LOW.code})")
    expect_cards(student, [LOW, HIGH], "The deck should hold both cards, in order.")


def test_add_a_twin(student):
    """add(card) puts a card that is already there beside its twin"""
    start(student)
    for twin in (MIDDLE, LOW, HIGH):
        expect_added(student, [LOW, MIDDLE, HIGH], [twin])


def test_random_adds(student):
    """add keeps random decks in order"""
    start(student)
    expect_added(student, UNSORTED, INSERTIONS[:1])
    pick = student.random
    cases = [(pick.sample(ALL, pick.randint(1, 7)), pick.choices(ALL, k=3)) for _ in range(30)]
    cases += [(UNSORTED, INSERTIONS), (ALL, pick.sample(ALL, 2))]
    add_each = Call("lambda deck, *cards: [deck.add(card) for card in cards]")
    expect_sorted_after(student, add_each, cases)
    make_deck(student, [LOW, HIGH], KIND)
    if not student.attempt("deck.draw()").trouble and cards_in(student) == names([HIGH]):
        student.do(f"deck.add({MIDDLE.code})")
        expect_cards(student, [MIDDLE, HIGH], "add should work after a card has been drawn, too.")


def expect_no_change(student, calls):
    needs_sorting(student)
    make_deck(student, sorted(UNSORTED), KIND)
    before = cards_in(student)
    for call in calls:
        student.do(call)
        if (after := cards_in(student)) != before:
            student.fail(f"{call} should change nothing.", ", ".join(before), ", ".join(after))


def test_add_at_does_nothing(student):
    """add_at changes nothing and raises nothing"""
    expect_no_change(student, [f"deck.add_at({n}, {LOW.code})" for n in (2, 0, 6, 99, -1)])
    make_deck(student, [], KIND)
    student.do(f"deck.add_at(0, {LOW.code})")
    expect_cards(student, [], "add_at should change nothing, even in an empty deck.")


def test_shuffle_does_nothing(student):
    """shuffle changes nothing and raises nothing"""
    expect_no_change(student, ["deck.shuffle()"] * 5)


def test_second_game(student):
    """main plays a shuffled deck, then a new SortedCardDeck"""
    in_order, ending = plain(words(ALL)), plain("End of the game, 40 cards left.")
    runs = runs_of_main(student)
    for reply in runs:
        if reply.trouble:
            student.fail_with(reply.trouble)
        games = games_shown(reply.output)
        always_one = len(games) == 1 and all(len(games_shown(run.output)) == 1 for run in runs)
        is_begun = "SortedCardDeck(" in "".join(code_lines(student.sources["solitaire.py"]))
        if always_one and games[0][0] != in_order and not is_begun:
            student.not_started("main() plays only one game.")
        if len(games) != 2:
            student.fail("main() should always show two games.", "2 games", f"{len(games)}")
        if games[0][0] == in_order and ending in games[0]:
            student.fail("The first game should be the one with the shuffled Deck.")
        if games[1][0] != in_order or ending not in games[1]:
            student.fail("The second game should be played with a new SortedCardDeck().")
        if not was_played(games[1], put_in_order=sorted):
            student.fail("main() shows the sorted deck and an ending, but not the game's turns.")
    expect_sorted_turns(student)


def expect_sorted_turns(student):
    """A turn that is right on a plain deck is right on a sorted one, where add differs."""
    student.do(f"{DECK_IMPORTS}\nfrom solitaire import play_turn")
    for cards in (hand("AC 2D 3D 4D 5D"), hand("AD 2H 3H 4H 5H")):
        call = probe.after_each(theirs.Deck, theirs.play_turn, [[names(cards), []]])
        plain_turn = student.attempt(call).value
        if plain_turn == [names(turn(cards))]:
            start(student)
            make_deck(student, cards, KIND)
            student.do("play_turn(deck)")
            expect_cards(student, sorted(turn(cards)), "This turn goes wrong on a sorted deck.")
