"""What each scenario pays, and which answers are legal."""

PAYS = {"between": 1, "outside": -1, "post": -2, "right": 1, "wrong": -1, "triple": -3}


def scenario(values, guess):
    first, second, third = values
    if len(set(values)) == 1:
        return "triple"
    if first == second:
        return "right" if guess == ("lower" if third < first else "higher") else "wrong"
    if len(set(values)) == 2:
        return "post"
    return "between" if sorted(values)[1] == third else "outside"


def to_bet(text, limit):
    if text == "q":
        return text
    if not 0 <= int(text) <= limit:
        raise ValueError(f"the limits are 0 and {limit}")
    return int(text)


def to_guess(text):
    if text in ("h", "higher"):
        return "higher"
    if text in ("l", "lower"):
        return "lower"
    raise ValueError("that is not a guess")
