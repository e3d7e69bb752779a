"""A mistake in a helper function of the student's own is charged once."""

import pytest
from edits import appended, failed, marks, replaced, results, written

from cardlab.marking.helpers import changed_copies, helpers_called
from cardlab.runtime.outline import definition_named

SORTED = "sorted_card_deck.py"


def with_size(files, size):
    files = replaced(files, "deck.py", "return len(self.deck)", "return self.size()")
    files = replaced(files, "deck.py", "n > len(self.deck)", "n > self.size()")
    files = appended(files, "deck.py", f"#\n    def size(self):\n        {size}\n")
    return replaced(files, SORTED, "position < len(self)", "position < self.size()")


@pytest.mark.parametrize("size", ["return len(self.deck) - 1", "return 0 if self.deck else 52"])
def test_their_own_size_is_charged_under_the_first_function(grade_files, solution_files, size):
    files = with_size(solution_files, size)
    score = grade_files(files, "C", "B", "A")
    assert marks(score) == {"C": 97, "B": 100, "A": 100}
    assert "your own Deck.size, in deck.py" in results(score, "C")["length"]["note"]
    assert "charged under Deck.__len__" in results(score, "A")["add_at_the_ends"]["note"]
    assert marks(grade_files(files, "A")) == {"A": 100}


@pytest.mark.parametrize("size", ["return len(self.deck)", "return len(self.deck) - 1"])
def test_a_callers_own_mistake_is_still_charged(grade_files, solution_files, size):
    def with_short_add(files):
        files = replaced(files, "deck.py", "n < 0 or ", "")
        return replaced(files, SORTED, "position = 0", "position = min(1, len(self.deck))")

    alone = grade_files(with_short_add(solution_files), "C", "A")
    both = grade_files(with_short_add(with_size(solution_files, size)), "C", "A")
    assert failed(both, "A") == failed(alone, "A") != set()
    assert failed(both, "C") - {"length"} == failed(alone, "C") != set()


def test_a_helper_that_does_no_job_of_ours(grade_files, solution_files):
    check = "def check(n, last):\n    if n < 0 or n >= last:\n        raise IndexError\n"
    files = appended(solution_files, "deck.py", check)
    look = "check(n, len(self.deck) - 1); return self.deck[n]"
    files = replaced(files, "deck.py", "return self.deck[n]", look)
    files = replaced(files, "deck.py", "if n < 0 or n > len(self.deck)", "if check(n, len(self))")
    assert failed(grade_files(files, "C"), "C") == {"look_at_a_position", "look_past_the_end"}


def test_a_sort_key_in_a_module_of_its_own(grade_files, solution_files):
    key = "def key(card): return card.rank.value * 100 + card.suit.value"
    files = written(solution_files, "order.py", key)
    less = "    def __lt__(self, other): return key(self) < key(other)\nfrom order import key\n"
    files = appended(files, "card.py", f"#\n{less}")
    files = replaced(files, SORTED, "self.deck.sort()", "self.deck.sort(key=key)")
    files = appended(files, SORTED, "from order import key\n")
    assert failed(grade_files(files, "A"), "A") == {"lower_suit"}


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("return len(items) + 1", "return len(items)"),
        ("return len(items) < 0", "return len(items) <= 0"),
        ("return 51 - top", "return (51 + 1) - top"),
        ("return len(items)", "return (len(items) - 1)"),
        ("return a.suit * 10 + a.rank", "return a.suit * 100 + a.rank"),
        ("len(items)  # the size", "return len(items)  # the size"),
    ],
)
def test_small_changes_stay_inside_the_helper(wrong, right):
    around = "LIMIT = 1 + 1\ndef helper(a, b):\n    'a < b'\n    {}\ndef other(): return 1 < 2\n"
    source = around.format(wrong)
    copies = list(changed_copies(source, definition_named(source, "helper")))
    assert around.format(right) in copies
    before, after = around.split("{}")
    assert all(each.startswith(before) and each.endswith(after) for each in copies)


def test_helpers_are_followed_through_helpers_only():
    sources = {
        "one.py": "def asked(): near(); other()\ndef near(): far()\ndef other(): beyond()\n",
        "two.py": "def far(): near()\ndef beyond(): pass\n",
    }
    found = helpers_called(sources, "one.py", "asked", {"asked", "other"})
    assert [helper.definition.name for helper in found] == ["near", "far"]
