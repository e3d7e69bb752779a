"""What the three Solitaire suites do with a student's decks."""

from cards import ALL, names, without_colours, words

from cardlab.marking.calls import Call, probe, theirs
from cardlab.marking.driver import show

CARD_IMPORTS = "from card import Card\nfrom rank import Rank\nfrom suit import Suit"
DECK_IMPORTS = f"{CARD_IMPORTS}\nfrom deck import Deck"


def list_code(cards):
    lines = [f"    {card.code},\n" for card in cards]
    return f"[\n{''.join(lines)}]" if len(cards) > 1 else f"[{''.join(c.code for c in cards)}]"


def make_list(student, cards):
    student.assign("cards", probe.cards(names(cards)), shown=f"cards = {list_code(cards)}")


def make_deck(student, cards, kind="Deck"):
    """Start a new example, in which `deck` holds these cards."""
    student.new_example()
    deck = Call(kind)(probe.cards(names(cards)))
    student.assign("deck", deck, shown=f"deck = {kind}({list_code(cards)})")
    if not cards and cards_in(student):  # that slip has a test of its own
        student.do(probe.emptied(theirs.deck))


def cards_in(student, deck="deck"):
    return student.get(probe.cards_in(Call(deck)))


def expect_cards(student, cards, message, deck="deck"):
    found = cards_in(student, deck)
    if found != names(cards):
        student.do("", shown=f"print({deck})")
        student.fail(message, words(cards) or "no cards", ", ".join(found) or "no cards")


def expect_usable(student):
    """`deck` can still do whatever a new deck of its cards can. Each method has its own test."""
    size = len(cards_in(student))
    new_deck = Call("twin = type(deck)(probe.cards(probe.cards_in(deck)))\nlen(twin)")
    if student.attempt(new_deck).value == size:
        student.expect("len(deck)", size)
    card = ALL[0].code
    for call in ("look(1)", "draw()", f"add({card})", f"add_at(1, {card})", "shuffle()"):
        if not student.attempt(Call(f"twin.{call}")).trouble:
            student.do(f"deck.{call}")


def shorter(cards):
    return [cards[:n] + cards[n + 1 :] for n in range(len(cards))]


def plain(line):
    """A printed line, without the differences that cost nothing."""
    squeezed = "".join(without_colours(line).split()).casefold().removesuffix(".")
    return squeezed.replace(",1cardleft", ",1cardsleft")


def plain_lines(output):
    lines = output.replace("\r", "\n").split("\n")
    plainer = {line: plain(line) for line in set(lines)}
    return [plainer[line] for line in lines]


def expect_truth(student, code, truth):
    """Whatever Python treats as true or false will do."""
    reply = student.run(f"answer = {code}\nanswer, bool(answer)", shown=code)
    if reply.value[1] is not truth:
        student.expect(theirs.answer, truth)


def expect_no_stand_in_for_false(student, code):
    """Whether the answer is the right one is for other tests to say."""
    student.new_example()
    answer, is_true = student.get(f"answer = {code}\nanswer, bool(answer)", shown=code)
    if not is_true and answer != 0:
        message = "Every path through the method has to return True or False."
        student.fail(message, "False", show(answer))


def expect_own_list(student, cards, kind="Deck"):
    """The deck is compared with itself, since what it starts with has tests of its own."""
    student.new_example()
    make_list(student, cards)
    student.do(f"deck = {kind}(cards)")
    before = cards_in(student)
    student.do(f"cards.append({ALL[-1].code})")
    if (after := cards_in(student)) != before:
        expected = ", ".join(before) or "no cards"
        student.do("", shown="print(deck)")
        student.fail("Changing the list changed the deck too.", expected, ", ".join(after))


def expect_comparisons(student, sign, pairs, rule):
    compare = Call(f"lambda a, b: a {sign} b")
    results = student.get(probe.comparisons(compare, [names(pair) for pair in pairs]))
    for (first, second), result in zip(pairs, results, strict=True):
        if result is not rule(first, second):
            expect_truth(student, f"{first.code} {sign} {second.code}", rule(first, second))
            student.fail(f"{sign} gives different results for the same two cards.")
