"""A faulty function to trace and fix. It is not marked. Run it with: python warm_up.py"""


def longest_run(suits):
    """Return the most hearts that come one straight after another."""
    longest = 0  # the longest run of hearts so far
    run = 0  # how many hearts there have been since the last other suit
    for suit in suits:
        if suit == "hearts":
            run += 1
        if run > longest:
            longest = run
    return longest


def try_it(suits, expected):
    result = longest_run(suits)
    if result == expected:
        print("Right:", suits, "gives", result)
    else:
        print("Wrong:", suits, "should give", expected, "but gives", result)


if __name__ == "__main__":
    try_it(["hearts", "hearts", "clubs", "hearts"], 2)
    try_it(["hearts", "spades", "hearts", "hearts", "hearts"], 3)
    try_it(["clubs", "spades"], 0)
