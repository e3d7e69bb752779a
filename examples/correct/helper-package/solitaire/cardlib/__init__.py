"""The parts of my Solitaire that do not need to know what a Deck is."""

from .ordering import OrderedByKey
from .rules import first_match

__all__ = ["OrderedByKey", "first_match"]
