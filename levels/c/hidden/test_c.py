"""Level C: Card and Deck."""

import operator

import shuffling
from cards import ALL, expect_all_52, fixed_deck, hand, names, words
from decks import (
    CARD_IMPORTS,
    DECK_IMPORTS,
    cards_in,
    expect_cards,
    expect_comparisons,
    expect_no_stand_in_for_false,
    expect_own_list,
    expect_truth,
    expect_usable,
    make_deck,
    make_list,
    plain,
    plain_lines,
)

from cardlab.marking.calls import Call, probe, theirs

QUEEN, FOUR = hand("QC 4C")
FIVE_CARDS = fixed_deck("c", "five-cards")


def all_examples(student):
    """A small deck, one with a card twice, and decks on both sides of 52 cards."""
    student.do(DECK_IMPORTS)
    first, second, third = student.random.sample(ALL, 3)
    big = [student.random.sample(ALL, 52), student.random.choices(ALL, k=60)]
    return [[first, second], FIVE_CARDS, [first, second, third, second, first, third], *big]


def examples(student):
    """Those that Deck(cards) builds rightly, so that a slip there costs no other method's test."""
    decks = all_examples(student)
    cases = [[names(cards), []] for cards in decks]
    built = student.attempt(probe.after_each(theirs.Deck, Call("lambda deck: None"), cases)).value
    return [cards for cards in decks if names(cards) in (built or ())] or decks


def has_grown(student):
    """Whether `deck` got to hold FIVE_CARDS by changes, each of which has a test of its own."""
    first, second, *rest = FIVE_CARDS
    make_deck(student, [QUEEN, first])
    student.attempt(Call("str(deck), len(deck)"))
    changes = [f"deck.add({card.code})" for card in rest]
    changes += ["deck.draw()", f"deck.add_at(1, {second.code})"]
    trouble = student.attempt("\n".join(changes)).trouble
    return not trouble and student.attempt(probe.cards_in(theirs.deck)).value == names(FIVE_CARDS)


def needs_equality(student):
    """Without an __eq__ of its own, every card is unequal to everything."""
    student.do(CARD_IMPORTS)
    expect_truth(student, f"{QUEEN.code} == {QUEEN.code}", True)
    student.new_example()


def test_card_name(student):
    """str(card) gives the card in words"""
    student.do(CARD_IMPORTS)
    student.expect(f"str({QUEEN.code})", str(QUEEN))
    student.new_example()
    found = student.get(probe.of_each_card(theirs.str, names(ALL)))
    for card, name in zip(ALL, found, strict=True):
        if name != str(card):
            student.do("", shown=f"str({card.code})")
            student.fail("This card has the wrong name.", repr(str(card)), repr(name))


def test_card_parts(student):
    """A card has a suit and a rank"""
    student.do(f"{CARD_IMPORTS}\ncard = {QUEEN.code}\nother = {ALL[-1].code}")
    student.expect("card.suit is Suit.CLUBS", True)
    student.expect("card.rank is Rank.QUEEN", True)
    # The starter stores both, so this counts only once the card makes use of them.
    reply = student.attempt(theirs.str(theirs.card))
    if reply.trouble and "NotImplementedError" in reply.trouble.bases:
        student.fail_with(reply.trouble)


def test_equal_cards(student):
    """Cards of the same suit and rank are equal"""
    needs_equality(student)
    expect_comparisons(student, "==", [(card, card) for card in ALL], operator.eq)
    expect_comparisons(student, "!=", [(QUEEN, QUEEN)], operator.ne)


def test_different_cards(student):
    """Cards that differ in suit or rank are unequal"""
    needs_equality(student)
    some = [QUEEN, *student.random.sample(ALL, 3), *hand("2C AC 2D AS")]
    pairs = [(first, second) for first in some for second in ALL if first != second]
    expect_comparisons(student, "==", pairs, operator.eq)
    expect_comparisons(student, "!=", [(QUEEN, FOUR), hand("QC QH")], operator.ne)


def test_card_and_other_things(student):
    """A card is unequal to anything that is not a card"""
    needs_equality(student)
    for thing in ("None", "12", '"Queen of Clubs"', "Suit.CLUBS", "Rank.QUEEN", "[]"):
        expect_truth(student, f"{QUEEN.code} == {thing}", False)
        student.new_example()
    expect_truth(student, f"{QUEEN.code} != None", True)


def test_unequal_is_false(student):
    """== gives False, and not None, for what is unequal"""
    needs_equality(student)
    for other in (FOUR.code, hand("QH")[0].code, hand("4H")[0].code, "12"):
        if not student.attempt(Call(f"{QUEEN.code} == {other}")).trouble:
            expect_no_stand_in_for_false(student, f"{QUEEN.code} == {other}")


def test_cards_in_a_set(student):
    """Cards can go in a set"""
    student.do(f"{CARD_IMPORTS}\ncard = {QUEEN.code}\ntwin = {QUEEN.code}")
    student.expect("hash(card) == hash(twin)", True)
    same_hash = Call("lambda a, b: hash(a) == hash(b)")
    if not all(student.get(probe.comparisons(same_hash, [[name, name] for name in names(ALL)]))):
        student.fail("Some equal cards have different hashes.")


def test_full_deck(student):
    """Deck() holds the 52 cards"""
    student.do(f"{DECK_IMPORTS}\ndeck = Deck()")
    expect_all_52(student, cards_in(student))
    expect_usable(student)


def test_deck_from_a_list(student):
    """Deck(cards) holds those cards, the first in front"""
    for cards in all_examples(student):
        make_deck(student, cards)
        expect_cards(student, cards, "The deck does not hold the given cards in their order.")
    make_deck(student, [QUEEN, FOUR])
    # Either direction will do for the list, so long as the other methods agree on its front.
    fronts = [student.attempt(code).value for code in ("deck.look(0)", "deck.draw()")]
    if fronts == [FOUR.returned] * 2:
        student.fail("The last card of the list is in front.", str(QUEEN), str(FOUR))


def test_cards_are_in_self_deck(student):
    """A deck keeps its cards in self.deck"""
    student.do(f"{DECK_IMPORTS}\nfrom collections import deque\ndeck = Deck()")
    student.expect("isinstance(deck.deck, (list, deque))", True)
    student.expect("isinstance(deck.deck[0], Card)", True)


def test_empty_deck(student):
    """Deck([]) is empty"""
    student.do(f"{DECK_IMPORTS}\ndeck = Deck([{QUEEN.code}])")
    expect_cards(student, [QUEEN], "The deck does not hold the given card.")
    student.new_example()
    student.do("deck = Deck([])")
    expect_cards(student, [], "A deck made from an empty list should have no cards.")


def test_own_copy(student):
    """A deck has its own copy of the list"""
    student.do(DECK_IMPORTS)
    make_list(student, [QUEEN, FOUR])
    student.do("deck = Deck(cards)")
    student.expect("cards", [QUEEN.returned, FOUR.returned], shown="[str(c) for c in cards]")
    expect_cards(student, [QUEEN, FOUR], "The deck does not hold the given cards in their order.")
    student.do("cards.clear()")
    expect_cards(student, [QUEEN, FOUR], "Changing the list changed the deck too.")
    for cards in ([], [QUEEN], ALL):
        expect_own_list(student, cards)


def test_separate_decks(student):
    """Two decks never share their cards"""
    student.do(f"{DECK_IMPORTS}\nfirst = Deck()")
    before = cards_in(student, "first")
    student.do(f"second = Deck()\nthird = Deck([{QUEEN.code}])")
    student.attempt("second.draw()")
    if set(before).isdisjoint(names(ALL)):
        student.fail("A new deck holds no cards.")
    if cards_in(student, "first") != before:
        student.fail("Making or using another deck changed the first one.")
    student.do("fourth = Deck()")
    if len(found := cards_in(student, "fourth")) != len(before):
        student.fail(
            "A later deck starts differently.", f"{len(before)} cards", f"{len(found)} cards"
        )


def count_cards(student):
    """What the deck really holds, right or wrong."""
    return sum(map(set(names(ALL)).__contains__, cards_in(student)))


def test_length(student):
    """len(deck) is how many cards it holds now"""
    for cards in [*examples(student), []]:
        make_deck(student, cards)
        student.expect("len(deck)", count_cards(student))
    make_deck(student, [QUEEN, FOUR])
    for change in ("deck.draw()", f"deck.add({QUEEN.code})", f"deck.add_at(1, {FOUR.code})"):
        student.attempt(change)
        student.expect("len(deck)", count_cards(student))


def test_look_at_the_front(student):
    """look() returns the front card, and leaves it there"""
    for cards in examples(student)[:2]:
        make_deck(student, cards)
        student.expect("deck.look()", cards[0].returned)
        expect_cards(student, cards, "Looking changed the deck.")


def test_look_at_a_position(student):
    """look(n) returns the card at position n"""
    for cards in examples(student):
        make_deck(student, cards)
        for n in sorted({0, 1, student.random.randrange(len(cards)), len(cards) - 1}):
            student.expect(f"deck.look({n})", cards[n].returned)
        expect_cards(student, cards, "Looking changed the deck.")
    if has_grown(student):
        student.expect("deck.look(4)", FIVE_CARDS[4].returned)


def test_look_past_the_end(student):
    """look(n) past the end raises IndexError"""
    student.do(DECK_IMPORTS)
    make_deck(student, [QUEEN, FOUR])
    student.do(theirs.deck.look(1))
    for n in (2, 3, 60):
        student.expect_error(f"deck.look({n})", "IndexError")
    make_deck(student, [])
    student.expect_error("deck.look()", "IndexError")


def test_draw_returns_the_front(student):
    """draw() returns the front card"""
    for cards in [*examples(student), [QUEEN]]:
        make_deck(student, cards)
        student.expect("deck.draw()", cards[0].returned)


def test_draw_removes_the_front(student):
    """draw() takes the front card out of the deck"""
    for cards in examples(student):
        make_deck(student, cards)
        for drawn in (1, 2):
            student.do("deck.draw()")
            expect_cards(student, cards[drawn:], "Only the front card should be gone.")


def test_draw_from_an_empty_deck(student):
    """draw() on an empty deck raises IndexError"""
    student.do(DECK_IMPORTS)
    make_deck(student, [QUEEN])
    student.do(theirs.deck.draw())
    make_deck(student, [])
    was_empty = student.attempt(theirs.len(theirs.deck)).value == 0
    student.expect_error("deck.draw()", "IndexError")
    if was_empty:
        student.expect("len(deck)", 0)


def test_add(student):
    """add(card) puts the card at the back"""
    for cards in examples(student):
        card = student.random.choice([card for card in ALL if card not in cards] or ALL)
        make_deck(student, cards)
        student.do(f"deck.add({card.code})")
        expect_cards(student, [*cards, card], "The card should be at the back.")


def test_add_a_twin(student):
    """add(card) works on an empty deck, and for a card that is already there"""
    student.do(DECK_IMPORTS)
    make_deck(student, [])
    for count in (1, 2):
        student.do(f"deck.add({QUEEN.code})")
        expect_cards(student, [QUEEN] * count, "Every added card should be in the deck.")


def expect_added_at(student, cards, n):
    card = student.random.choice([card for card in ALL if card not in cards] or ALL)
    make_deck(student, cards)
    student.do(f"deck.add_at({n}, {card.code})")
    expect_cards(student, [*cards[:n], card, *cards[n:]], f"The card should be at position {n}.")


def test_add_at_inside(student):
    """add_at(n, card) puts the card at position n"""
    for cards in examples(student):
        for n in sorted({1, student.random.randrange(1, len(cards)), len(cards) - 1}):
            expect_added_at(student, cards, n)


def test_add_at_the_ends(student):
    """add_at works at the very front and the very back"""
    for cards in [*examples(student), []]:
        expect_added_at(student, cards, 0)
        expect_added_at(student, cards, len(cards))
    if has_grown(student):
        student.do(f"deck.add_at(5, {QUEEN.code})")
        expect_cards(student, [*FIVE_CARDS, QUEEN], "The card should be at position 5.")


def test_add_at_out_of_range(student):
    """add_at raises IndexError for any other position"""
    student.do(DECK_IMPORTS)
    for n in (3, -1, 10, -3):
        make_deck(student, [QUEEN, FOUR])
        student.do(theirs.deck.add_at(1, Call(FOUR.code)))
        make_deck(student, [QUEEN, FOUR])
        student.expect_error(f"deck.add_at({n}, {FOUR.code})", "IndexError")
        expect_cards(student, [QUEEN, FOUR], "A refused card should not be added.")
    make_deck(student, [])
    student.expect_error(f"deck.add_at(60, {FOUR.code})", "IndexError")


def test_shuffle_keeps_the_cards(student):
    """shuffle() changes the order, and not the cards"""
    student.do(DECK_IMPORTS)
    shuffles = shuffling.observe(student, read=probe.reader(), tries=10)
    shuffling.expect_same_cards(student, shuffles)
    shuffling.expect_some_change(student, shuffles)
    make_deck(student, FIVE_CARDS)
    if not student.attempt("deck.shuffle()").trouble:  # small decks have a test of their own
        expect_usable(student)


def test_shuffle_mixes(student):
    """shuffle() mixes a full deck at random"""
    student.do(DECK_IMPORTS)
    shuffling.expect_mixed(student, shuffling.observe(student, read=probe.reader()))
    shuffling.advise_on_method(student)
    shuffling.expect_runs_to_differ(student, DECK_IMPORTS)


def test_shuffle_any_size(student):
    """shuffle() works on a deck of any size"""
    student.do(DECK_IMPORTS)
    for cards in (FIVE_CARDS, [QUEEN, QUEEN, FOUR], [QUEEN], [], ALL + FIVE_CARDS):
        make_deck(student, cards)
        make = Call("lambda: ", theirs.Deck(probe.cards(names(cards))) if cards else theirs.deck)
        tries = shuffling.TRIES if cards == FIVE_CARDS else 3
        shuffles = shuffling.observe(student, make, probe.reader(), "deck.shuffle()", tries)
        shuffling.expect_same_cards(student, shuffles)
        if cards == FIVE_CARDS:
            shuffling.expect_some_change(student, shuffles)
    if has_grown(student):
        student.do("deck.shuffle()")
        shuffling.expect_same_cards(student, [(names(FIVE_CARDS), cards_in(student))])


def test_deck_in_words(student):
    """str(deck) lists the cards, front first"""
    for cards in [*examples(student), [QUEEN], []]:
        make_deck(student, cards)
        student.expect("str(deck)", words(cards))
        expect_cards(student, cards, "str(deck) changed the deck.")
    if has_grown(student):
        student.expect("str(deck)", words(FIVE_CARDS))


def test_display(student):
    """display() prints the deck"""
    student.do(DECK_IMPORTS)
    for cards in [student.random.sample(ALL, 3), *examples(student)[2:4], [QUEEN]]:
        expect_displayed(student, cards)
    make_deck(student, [])
    student.do("deck.display()")


def expect_displayed(student, cards):
    make_deck(student, cards)
    own_words = student.attempt(theirs.str(theirs.deck)).value  # which has a test of its own
    accepted = {plain(words(cards))}
    if isinstance(own_words, str) and all(name in own_words for name in names(cards)):
        accepted.add(plain(own_words))
    reply = student.run("deck.display()")
    if accepted.isdisjoint(plain_lines(reply.output)):
        returned = isinstance(reply.value, str) and not reply.output
        message = (
            "returned the text, but has to print it" if returned else "did not print this line"
        )
        student.fail(f"display() {message}.", words(cards), reply.output.strip() or "nothing")
    expect_cards(student, cards, "display() changed the deck.")
