"""Puts a wrong `play_turn` or `play` into words, for the checks and for the marking.

You need not read this. Here a deck is a list of the names of its cards, front first.
"""

import re

# For each rule in the handout's table, the numbers of the cards that go to the back.
GO_BACK = {1: [], 2: [], 3: [2, 3], 4: [1, 4], 5: [2, 3, 4], 6: [1, 2, 3, 4]}
ENOUGH_CARDS = 5  # to go on playing
LAST_TURNS = (1000, 1001)  # A lost game may stop after either.
WIDEST_LINE = 90


def going_back(deck, rule):
    return [deck[number - 1] for number in GO_BACK[rule]]


def listed(cards):
    """Write the cards as the handout does, with QC for the Queen of Clubs."""
    return re.sub(r"(10|[2-9JQKA])[a-z]* of ([CDHS])[a-z]+", r"\1\2", " ".join(cards)) or "nothing"


def counted(number, thing):
    return f"{number} {thing}" if number == 1 else f"{number} {thing}s"


def shortened(line):
    if len(line) <= WIDEST_LINE:
        return line
    return f"{line[:50].rsplit(', ', 1)[0]}, ... {line[-35:].split(', ', 1)[-1]}"


def wrong_turn(before, after, rule):
    """Say how a turn to which this rule applies has gone wrong."""
    rest, due = before[4:], going_back(before, rule)
    applies = f"Rule {rule} applies to {listed(before[:4])}"
    lost = [card for card in rest if card not in after]
    if after == before:
        return f"{applies}, but your code left the deck as it was."
    if lost:
        said = f"Your code removed {listed(lost[:1])}, which is not one of the four front cards."
        return f"{said}\n{applies}."
    if rest and after[0] != rest[0]:
        return (
            f"After a turn the fifth card, {listed(rest[:1])}, should be in front, "
            f"but {listed(after[:1])} is.\n"
            f"{applies}. All four leave the front, even those that stay in the game."
        )
    if after[: len(rest)] != rest:
        return f"The cards behind the front four should stay in order, but they moved.\n{applies}."
    back = after[len(rest) :]
    said = f"{applies}, so {listed(due)} should go back, but your code put back {listed(back)}."
    others = [str(other) for other in GO_BACK if going_back(before, other) == back]
    if others:
        said += (
            f"\nRule {' or '.join(others)} would do that. See which branch ran, and what it kept."
        )
    return said


def wrong_length(decks):
    """Say how a game has stopped too early or too late, or else return "".

    `decks` holds the deck at the start, and after each call of play_turn.
    """
    turns, left = len(decks) - 1, len(decks[-1])
    for turn, deck in enumerate(decks[:-1]):
        if len(deck) < ENOUGH_CARDS:
            when = f"After turn {turn}" if turn else "At the start"
            said = f"{when} the deck had {counted(len(deck), 'card')}, which is a win, but play"
            return with_turns(f"{said} went on to turn {turn + 1}.", decks[: turn + 2])
    rule = f"A game ends only with fewer than {ENOUGH_CARDS} cards, or after {LAST_TURNS[0]} turns."
    if left >= ENOUGH_CARDS and turns == 0:
        return f"play never called play_turn, though the deck had {left} cards.\n{rule}"
    if left >= ENOUGH_CARDS and turns < LAST_TURNS[0]:
        return with_turns(
            f"play stopped after turn {turns}, with {left} cards left.\n{rule}", decks
        )
    if turns > LAST_TURNS[-1]:
        return with_turns(f"play went on to turn {turns}, but the limit is {LAST_TURNS[0]}.", decks)
    return ""


def wrong_result(left, shown):
    """Say that a game with `left` cards at its end should not return the value that is `shown`."""
    said = f"With {counted(left, 'card')} left, play should return {left < ENOUGH_CARDS}"
    return f"{said}, but it returned {shown}."


def with_turns(said, decks):
    """Add a table of the game's start and its last turns."""
    rows = []
    for turn, deck in enumerate(decks):
        if turn == 0 or turn >= len(decks) - 3:
            label = f"turn {turn}" if turn else "start"
            front = deck[:12]
            more = " ..." if len(front) < len(deck) else ""
            rows.append(f"{label:<10}{counted(len(deck), 'card'):>8}  {listed(front)}{more}")
        elif turn == 1:
            rows.append("...")
    return "\n    ".join([f"{said}\nThe deck in your game:", *rows])


def with_printed(said, printed, position):
    """Add the printed lines that lie around this position."""
    if not printed:
        return f"{said}\nYour game printed nothing."
    first = max(0, min(position - 2, len(printed) - 6))
    rows = ["..."] if first else []
    for line in printed[first : first + 6]:
        rows.append(shortened(line))
    if first + 6 < len(printed):
        rows.append("...")
    return "\n    ".join([f"{said}\nYour game printed:", *rows])
