"""Acey Deucey: Card and Deck."""

import shuffling
from cards import ALL, RANKS, SUITS, expect_all_52, hand, names

from cardlab.marking.calls import Call, probe, theirs

CARD, DECK = "from acey_card import Card", "from acey_card import Card\nfrom acey_deck import Deck"


def cards_in(student, deck="deck"):
    return student.get(probe.cards_in(Call(deck)))


def fixed_order(student):
    """Start an example in which `deck` has been given 52 cards in a random order."""
    cards = student.random.sample(ALL, 52)
    student.do(f"{DECK}\ndeck = Deck()")
    shown = f"deck.deck = [Card(*name.split(' of ')) for name in {names(cards)}]"
    student.assign("deck.deck", probe.cards(names(cards)), shown=shown)
    return cards


def expect_order(student, cards, message):
    if (found := cards_in(student)) != names(cards):
        student.fail(message, "the same 52 cards in the same order", ", ".join(found))


def expect_as_if_new(student, card, call, expected):
    """The call gives this on `card`, unless it fails on a new card too, which has its own test."""
    changed = student.attempt(Call(call.format("card"))).value
    if changed != expected and student.attempt(Call(call.format(card.acey_code))).value == expected:
        student.expect(call.format("card"), expected)


def test_card_parts(student):
    """A card has a name and a suit, and returns them"""
    first, second = student.random.sample(ALL[::14], 2)
    student.do(f"{CARD}\ncard = {first.acey_code}\nother = {second.acey_code}")
    for variable, card in (("card", first), ("other", second)):
        student.expect(f"{variable}.get_name()", card.rank)
        student.expect(f"{variable}.get_suit()", card.suit)
        student.expect(f"{variable}.name", card.rank)
        student.expect(f"{variable}.suit", card.suit)


def test_card_setters(student):
    """Card() makes a card, and set_name and set_suit change it"""
    student.do(f"{CARD}\ncard = Card()")
    for number, card in enumerate([*student.random.sample(ALL[::14], 2), *hand("10C JH QD KH AS")]):
        setters = [f'card.set_name("{card.rank}")', f'card.set_suit("{card.suit}")']
        student.do("\n".join(setters if number < 2 else reversed(setters)))
        student.expect("card.name, card.suit", (card.rank, card.suit))
        expect_as_if_new(student, card, "str({})", str(card))
        expect_as_if_new(student, card, "{}.get_name()", card.rank)
        expect_as_if_new(student, card, "{}.get_suit()", card.suit)


def test_card_value(student):
    """get_value() is 2 to 14, Ace high"""
    student.do(CARD)
    for value, rank in enumerate(RANKS, start=2):
        student.new_example()
        student.expect(f'Card("{rank}", "{student.random.choice(SUITS)}").get_value()', value)


def test_value_follows_the_name(student):
    """get_value() follows set_name"""
    student.do(f'{CARD}\ncard = Card("4", "Hearts")\ncard.get_value()\ncard.set_name("9")')
    student.expect("card.get_value()", 9)
    for card in hand("10H JH QH KH AH 2H"):
        if not student.attempt(f'card.set_name("{card.rank}")').trouble:  # see test_card_setters
            expect_as_if_new(student, card, "{}.get_value()", card.value)


def test_card_name(student):
    """str(card) gives the card in words"""
    student.do(CARD)
    for card in student.random.sample(ALL, 3) + ALL[::7] + ALL[8:13]:
        student.new_example()
        student.expect(f"str({card.acey_code})", str(card))


def test_new_deck(student):
    """Deck() holds the 52 cards, with top at 0"""
    student.do(f"{DECK}\ndeck = Deck()")
    expect_all_52(student, cards_in(student))
    student.expect("deck.top", 0)
    student.do("other = Deck()")
    student.expect("other.deck is deck.deck", False)
    expect_all_52(student, cards_in(student, "other"))


def test_deal(student):
    """deal() returns the card at top, and advances top"""
    cards = fixed_order(student)
    for top in (0, student.random.randint(5, 45), 50):
        student.do(f"deck.top = {top}")
        for position in (top, top + 1):
            student.expect("deck.deal()", cards[position].returned)
            student.expect("deck.top", position + 1)
    expect_order(student, cards, "Dealing should leave the list as it is.")


def test_deal_past_the_end(student):
    """deal() raises IndexError when all 52 are dealt"""
    student.do(f"{DECK}\ndeck = Deck()")
    student.do(theirs.Deck().deal())
    student.do("deck.top = 52")
    student.expect_error("deck.deal()", "IndexError")
    student.expect_error("deck.deal()", "IndexError")


def test_reset(student):
    """reset() sets top to 0, and keeps the order"""
    cards = fixed_order(student)
    for top in (7, 52):
        student.do(f"deck.top = {top}\ndeck.reset()")
        student.expect("deck.top", 0)
    expect_order(student, cards, "reset() should leave the list as it is.")


def test_shuffle_mixes(student):
    """shuffle() mixes the deck at random, and keeps its cards"""
    student.do(DECK)
    shuffling.expect_mixed(student, shuffling.observe(student))
    shuffling.advise_on_method(student)
    shuffling.expect_runs_to_differ(student, DECK)


def test_shuffle_includes_dealt_cards(student):
    """shuffle() mixes all 52 cards, dealt or not"""
    student.do(DECK)
    shown = "deck = Deck()\ndeck.top = 50\ndeck.shuffle()"
    shuffles = shuffling.observe(
        student, Call("lambda: ", probe.dealt_to(theirs.Deck(), 50)), shown=shown
    )
    shuffling.expect_mixed(student, shuffles)
    student.note = ""  # the test above gives the advice


def test_own_swap_loop(student):
    """shuffle() is a loop of your own"""
    student.do(DECK)
    shuffling.expect_some_change(student, shuffling.observe(student, tries=3))
    student.new_example()
    student.do("deck = Deck()")
    before = cards_in(student)
    mixers = student.get(probe.shuffle_method(theirs.deck), shown="deck.shuffle()", cpu=2)["mixers"]
    if mixers:
        student.fail(
            f"Your shuffle hands the deck to {mixers[0]}, where it should swap cards itself."
        )
    if cards_in(student) == before:
        student.fail("Your shuffle lets random.shuffle, random.sample or a sort choose the order.")
