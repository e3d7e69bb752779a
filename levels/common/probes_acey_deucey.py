"""Acey Deucey's probes. They run beside student code, so they hold no expected value."""


class Complaint(Exception):
    """Its text is shown to the student."""


def describe(thing):
    name, suit = getattr(thing, "name", None), getattr(thing, "suit", None)
    return f"{name} of {suit}" if isinstance(name, str) and isinstance(suit, str) else None


def cards(names):
    from acey_card import Card

    return [Card(*name.split(" of ")) for name in names]


def cards_in(deck):
    if not isinstance(deck.deck, list):
        raise Complaint(f"deck.deck should be a list, but is a {type(deck.deck).__name__}.")
    if len(deck.deck) > 5000:
        raise Complaint("The deck has grown to thousands of cards.")
    return [describe(card) or "something that is not a card" for card in deck.deck]


def dealt_to(deck, top):
    deck.top = top
    return deck


def settlements(settle, rounds):
    """None for a round that raises. The test then repeats that round, to show the exception."""
    results = []
    for names, *more in rounds:
        try:
            results.append(settle(*cards(names), *more))
        except Exception:
            results.append(None)
    return results


def game(deck, stakes, sign):
    """play(deck, *stakes), with each call of settle printed between two signs."""
    import acey_deucey

    real = getattr(acey_deucey, "settle", None)
    if real is None:
        return acey_deucey.play(deck, *stakes)

    def told(*values, **named):
        chips = real(*values, **named)
        words = [describe(value) or repr(value) for value in values]
        words.extend(f"{key}={named[key]!r}" for key in named)
        print(sign, "(settle(", ", ".join(words), f") returned {chips!r})", sign, sep="", end="")
        return chips

    acey_deucey.settle = told
    try:
        return acey_deucey.play(deck, *stakes)
    finally:
        acey_deucey.settle = real
