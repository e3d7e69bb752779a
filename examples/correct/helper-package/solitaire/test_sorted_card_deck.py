"""Tests of SortedCardDeck.add. The asserts are in deck_checks.py."""

from deck_checks import check_add


def test_add_in_the_middle():
    check_add(["two clubs"], "six diamonds", ["ten spades"])


def test_suit_matters_more_than_rank():
    check_add(["king clubs"], "two hearts", ["five spades"])


def test_rank_within_a_suit():
    check_add(["three hearts"], "seven hearts", ["jack hearts"])


def test_ace_is_high():
    check_add(["two clubs", "king clubs"], "ace clubs", ["four hearts"])


def test_king_goes_before_an_ace():
    check_add(["two clubs"], "king clubs", ["ace clubs"])


def test_duplicate():
    check_add(["nine diamonds"], "nine diamonds", ["two spades"])


def test_highest():
    check_add(["four clubs", "five hearts"], "queen spades", [])


def test_lowest():
    check_add([], "two clubs", ["four diamonds", "five hearts"])


def test_empty():
    check_add([], "eight spades", [])
