"""A playing card for Acey Deucey."""

NAMES = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King", "Ace")
SUITS = ("Clubs", "Diamonds", "Hearts", "Spades")


class Card:
    def __init__(self, name: str = "Ace", suit: str = "Hearts") -> None:
        self.name = name
        self.suit = suit

    @property
    def name(self) -> str:
        return NAMES[self.__value - 2]

    @name.setter
    def name(self, name: str) -> None:
        self.__value = NAMES.index(name) + 2

    @property
    def suit(self) -> str:
        return self.__suit

    @suit.setter
    def suit(self, suit: str) -> None:
        if suit not in SUITS:
            raise ValueError(f"not a suit: {suit!r}")
        self.__suit = suit

    @property
    def value(self) -> int:
        return self.__value

    get_name, set_name = name.fget, name.fset
    get_suit, set_suit = suit.fget, suit.fset
    get_value = value.fget

    def __str__(self) -> str:
        return f"{self.name} of {self.suit}"
