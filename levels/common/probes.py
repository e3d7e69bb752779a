"""Probes for every assignment. They run beside student code, so they hold no expected value."""

import ast
import builtins
import random
import sys
import time
from contextlib import contextmanager, suppress


def shuffles(make_deck, cards_in, times):
    """The cards of several new decks, each before and after shuffle(), a second apart."""
    pairs = []
    for _ in range(times):
        deck = make_deck()
        before = cards_in(deck)
        deck.shuffle()
        pairs.append(["\n".join(before), "\n".join(cards_in(deck))])
        time.sleep(1)
    return pairs


def shuffle_method(deck):
    """The ranges that shuffle() picks numbers from, and the ready-made mixers that get cards.

    Those of the random module are made to do nothing with a long list of numbers, so that a shuffle
    which lets one of them order the positions leaves the deck as it was. A sort is a mixer only if
    its result changes from one shuffle to the next. Students also sort to see that no card is lost.
    """
    if sys.gettrace():  # This is no true run of the student's shuffle, so it is not recorded.
        sys.settrace(None)
    ranges, mixers, sorts = [], [], []
    cards = list(deck.deck)

    def card_in(item):
        parts = item if type(item) in (tuple, list) else [item]
        return next((part for part in parts if isinstance(part, type(cards[0]))), None)

    def is_whole_deck(name, items):
        if len(items) > 13 and card_in(items[0]) is not None:
            mixers.append(name)
        return len(items) > 13

    def shuffle(self, items):
        if not is_whole_deck("random.shuffle", items):
            real_shuffle(self, items)

    def sample(self, population, k, **options):
        if is_whole_deck("random.sample", list(population)[:k]):
            return list(population)[:k]
        return real_sample(self, population, k, **options)

    def note_sort(name, items):
        if len(items) >= len(cards) / 2:
            found = [card_in(item) for item in items]
            # A sort by value leaves the suits as they came, and a sort by suit leaves the names.
            parts = [[getattr(card, part, None) for card in found] for part in ("name", "suit")]
            sorts.append((name, [list(items)] if found[0] is None else parts))
        return items

    def listen(frame, event, function):
        if event == "call" and frame.f_code.co_name.startswith("_randbelow"):
            ranges.append(frame.f_locals["n"])
        if event == "c_return" and function.__qualname__ == "list.sort":
            note_sort("sort", function.__self__)

    def watch_a_shuffle():
        with _diverted(random.Random.shuffle, shuffle), _diverted(random.Random.sample, sample):
            builtins.sorted = lambda *given, **how: note_sort("sorted", real_sorted(*given, **how))
            sys.setprofile(listen)
            try:
                deck.shuffle()
            finally:
                sys.setprofile(None)
                builtins.sorted = real_sorted

    real_shuffle, real_sample = _copy(random.Random.shuffle), _copy(random.Random.sample)
    real_sorted = sorted
    watch_a_shuffle()
    first_ranges, first_sorts = ranges[:1000], sorts[:]
    if first_sorts:
        time.sleep(1)
        deck.deck = type(deck.deck)(cards)
        watch_a_shuffle()
    for (name, first), (_, second) in zip(first_sorts, sorts[len(first_sorts) :], strict=False):
        if all(one != other for one, other in zip(first, second, strict=False)):
            mixers.append(name)
    return {"ranges": first_ranges, "mixers": mixers[:10]}


def ending_of(source):
    """A file's main guard, the names defined only below it, and whether it plays without one."""
    body = ast.parse(source).body
    guards = [n for n in body if isinstance(n, ast.If) and "__name__" in _names_read([n.test])]
    last = body.index(guards[-1]) if guards else len(body)
    late = _names_defined(body[last:]) - _names_defined(body[:last])
    loose = [node for node in body if node not in guards and not hasattr(node, "name")]
    return {
        "guard": "\n".join(map(ast.unparse, guards)),
        "defined_late": sorted(late) if late and late & _names_read(body) else [],
        "plays_unguarded": bool(_names_read(loose) & {"main", "play"}),
    }


def _names_defined(statements):
    assigned = [node.targets[0] for node in statements if isinstance(node, ast.Assign)]
    names = [getattr(node, "name", None) for node in statements]
    return set(filter(None, names + [getattr(target, "id", None) for target in assigned]))


def _names_read(trees):
    names = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Load)}


def calls_main(module, guard_code):
    """Whether a main guard calls main(), which is not run."""
    calls = []

    def main(*_, **__):
        calls.append(None)
        raise SystemExit

    with suppress(SystemExit):
        exec(guard_code, vars(__import__(module)) | {"__name__": "__main__", "main": main})
    return bool(calls)


def main_without(module, names):
    """Runs a module's main() as if Python had not yet read the definitions of these names."""
    scope = vars(__import__(module))
    main = scope["main"]
    for name in names:
        scope.pop(name, None)
    main()


def _copy(function):
    copy = type(function)(function.__code__, function.__globals__, None, function.__defaults__)
    copy.__kwdefaults__ = function.__kwdefaults__
    return copy


@contextmanager
def _diverted(function, replacement):
    """Changes the function itself, so that `from random import shuffle` is diverted too."""
    code, key = function.__code__, f"_diverted_{function.__name__}"
    function.__globals__[key] = replacement
    function.__code__ = eval(f"lambda *args, **options: {key}(*args, **options)").__code__
    try:
        yield
    finally:
        function.__code__ = code
        del function.__globals__[key]
