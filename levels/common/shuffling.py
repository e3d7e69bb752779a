"""Judges a shuffle. Only a grossly wrong one loses marks; docs/figures.md gives the odds."""

from cardlab.marking.calls import probe, theirs

TRIES = 30
MOST_IN_PLACE = 1 / 4  # A shuffle fails if this share of the cards stay in place, on average.
_BATCH = 5  # to one time limit, as some students swap a hundred thousand times
_SHOWN = "deck = Deck()\ndeck.shuffle()"


def observe(student, make_deck=theirs.Deck, read=probe.cards_in, shown=_SHOWN, tries=TRIES):
    """The names of the cards before and after each of several shuffles."""
    student.do("tries = []", shown=shown)
    for done in range(0, tries, _BATCH):
        batch = probe.shuffles(make_deck, read, min(_BATCH, tries - done))
        student.do(theirs.tries.extend(batch), cpu=1)
    pairs = student.get(theirs.tries)
    return [(before.splitlines(), after.splitlines()) for before, after in pairs]


def ever_differs(deal):
    """Whether deal() gives other cards in any of several tries."""
    first = deal()
    return any(deal() != first for _ in range(TRIES))


def expect_same_cards(student, shuffles):
    for before, after in shuffles:
        if sorted(before) != sorted(after):
            message = "Shuffling changed which cards there are."
            actual = f"{len(after)} cards, {len(set(after))} of them different"
            student.fail(message, f"the same {len(before)} cards", actual)


def expect_some_change(student, shuffles):
    if all(before == after for before, after in shuffles):
        student.fail("shuffle() left every card where it was.")


def expect_variety(student, shuffles):
    expect_some_change(student, shuffles)
    orders = {tuple(after) for _, after in shuffles}
    moves = _moves(*shuffles[0])
    if len(orders) == 1 or all(_moves(*pair) == moves for pair in shuffles):
        student.fail("Every new deck is shuffled into the very same order.")


def expect_mixed(student, shuffles):
    expect_same_cards(student, shuffles)
    expect_variety(student, shuffles)
    moves = [_moves(*pair) for pair in shuffles]
    size = len(moves[0])
    if all(_is_cut(move) for move in moves):
        student.fail("Your shuffle only cuts or reverses the deck: each card keeps its neighbours.")
    stayed = [[old == new for new, old in enumerate(move)] for move in moves]
    average = sum(map(sum, stayed)) / len(moves)
    if average >= size * MOST_IN_PLACE:
        message = "Your shuffle leaves a quarter of the cards or more where they were."
        student.fail(message, "about 1 card in its old place", f"{average:.0f} on average")
    if average > 3:
        student.note = (
            f"No marks lost, but your shuffle leaves about {average:.0f} cards in place, and a "
            "fair one leaves about 1. Give every position its turn to be swapped."
        )
    elif sum(b - a == 1 for a, b in zip(moves[0], moves[0][1:], strict=False)) > size / 2:
        student.note = (
            "No marks lost, but most cards keep their neighbours. Pick anew for each swap."
        )
    elif any(map(all, zip(*stayed, strict=False))):
        student.note = "No marks lost, but one card never moves. Check both ends of your ranges."


def expect_runs_to_differ(student, imports):
    def first_shuffle():
        student.start_afresh()
        student.do(imports)
        return observe(student, tries=1)[0][1]

    if not ever_differs(first_shuffle):
        student.fail("Every run of your program shuffles into the same order. Is a seed fixed?")


def advise_on_method(student, size=52):
    """How the shuffle picks its numbers shows a bias that only a huge sample would."""
    method = student.attempt(probe.shuffle_method(theirs.Deck()), cpu=2).value or {}
    ranges = method.get("ranges", [])
    if not student.note and set(ranges) == {size} and len(ranges) <= size:
        student.note = (
            "No marks lost, but swapping each card with any position makes some orders likelier "
            "than others. Picking only from the cards not yet placed makes them all equal."
        )


def _moves(before, after):
    """For each position, where its card was before."""
    was = {name: position for position, name in enumerate(before)}
    return [was.get(name, -1) for name in after]


def _is_cut(move):
    steps = {(b - a) % len(move) for a, b in zip(move, move[1:], strict=False)}
    return steps in ({1}, {len(move) - 1})
