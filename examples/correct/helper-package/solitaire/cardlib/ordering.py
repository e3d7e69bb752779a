"""A mixin that gives every comparison to a class with a key() method."""


class OrderedByKey:
    def __eq__(self, other):
        return isinstance(other, OrderedByKey) and self.key() == other.key()

    def __hash__(self):
        return hash(self.key())

    def __lt__(self, other):
        return self.key() < other.key()

    def __le__(self, other):
        return self.key() <= other.key()

    def __gt__(self, other):
        return self.key() > other.key()

    def __ge__(self, other):
        return self.key() >= other.key()
