"""A changed copy of a student's code runs only the tests that the change can affect."""

from contextlib import closing

import pytest

from cardlab.sandbox.child.parts import fingerprints
from cardlab.sandbox.launcher import Launcher
from cardlab.sandbox.memory import Memory, RecallingSandbox
from cardlab.sandbox.sandbox import Action, Contents, Runaways

SHOP = """\
RATE = 2
basket = []
def price(count=1):
    "The price."
    return count * RATE
def receipt():
    yield "total"
class Till:
    def ring(self):
        basket.append(1)
        return 1 / 0
def wait():
    while True: pass
"""


class CountingLauncher(Launcher):
    started = 0

    def start(self, data_files=()):
        self.started += 1
        return super().start(data_files)


@pytest.fixture(scope="module")
def launcher():
    with closing(CountingLauncher(None)) as opened:
        yield opened


@pytest.fixture
def ask(launcher):
    """Gives the last line's reply, and whether a child had to run any of the lines."""

    def ask(source, *lines, runaways=None, cpu=0.5, **contents):
        contents, before = Contents({"shop.py": source}, **contents), launcher.started
        with closing(RecallingSandbox(launcher, contents, runaways or Runaways(), memory)) as box:
            box.begin("shop.py", seed=0)
            replies = [box.ask(Action("run", line, cpu=cpu)) for line in ("import shop", *lines)]
        return replies[-1], launcher.started > before

    with closing(Memory(launcher)) as memory:
        memory.reader.start()
        yield ask


@pytest.mark.parametrize(
    ("old", "new", "parts"),
    [
        ("count * RATE", "count + RATE", {"shop.py 0"}),
        ("1 / 0", "1", {"shop.py 2"}),
        ("RATE = 2", "RATE = 3", {"shop.py"}),
        ("count=1", "count=2", {"shop.py", "shop.py 0"}),
        ("The price.", "A price.", {"shop.py", "shop.py 0"}),
        ('"total"', '"sum"', {"shop.py"}),
        ("basket = []", "basket = []\n", {"shop.py lines"}),
    ],
)
def test_a_change_alters_only_its_own_parts(old, new, parts):
    before, after = (fingerprints("shop.py", text) for text in (SHOP, SHOP.replace(old, new)))
    assert {part for part in before if before[part] != after[part]} == parts


@pytest.mark.parametrize(
    ("old", "new", "value", "runs"),
    [
        ("1 / 0", "1", 2, False),
        ("basket = []", "basket = []\n", 2, False),
        ("count * RATE", "count + RATE", 3, True),
        ("RATE = 2", "RATE = 5", 5, True),
        ("1 / 0", "1 /", None, True),
    ],
)
def test_only_a_change_that_was_reached_is_run(ask, old, new, value, runs):
    ask(SHOP, "shop.price()")
    reply, ran = ask(SHOP.replace(old, new), "shop.price()")
    assert (reply.value, ran) == (value, runs)


def test_a_file_that_could_not_be_read_is_run_once_it_can(ask):
    ask(SHOP.replace("1 / 0", "1 /"), "shop.price()")
    assert ask(SHOP, "shop.price()")[0].value == 2


def test_an_error_is_not_recalled_with_a_stale_line(ask):
    ask(SHOP, "shop.Till().ring()")
    assert ask(f"\n{SHOP}", "shop.Till().ring()")[0].trouble.frames == (("shop.py", 12, "ring"),)


def test_a_test_goes_on_from_what_its_recalled_lines_did(ask):
    lines = "shop.Till().ring()", "shop.price(len(shop.basket))"
    ask(SHOP, *lines)
    assert ask(SHOP.replace("count * RATE", "count + 10"), *lines)[0].value == 11


def test_a_test_cannot_spoil_a_remembered_value(ask):
    ask(SHOP, "[shop.price()]")[0].value.clear()
    assert ask(SHOP, "[shop.price()]")[0].value == [2]


def test_a_reply_is_recalled_only_beside_the_same_files_of_ours(ask):
    ask(SHOP, "shop.price()", data={"rates.txt": b"1"})
    assert ask(SHOP, "shop.price()")[1]


def test_a_runaway_is_waited_for_once_unless_it_would_get_longer(ask):
    ask(SHOP, "shop.wait()", cpu=0.05, runaways=Runaways(files={""}))
    mended, again = SHOP.replace("1 / 0", "1"), Runaways(files={""})
    reply, ran = ask(mended, "shop.wait()", cpu=0.05, runaways=again)
    assert (reply.trouble.kind, ran, again.functions) == ("cpu", False, [("shop.py", "wait")])
    assert ask(mended, "shop.wait()", cpu=0.05)[1]


def test_a_marked_function_keeps_its_docstring(ask):
    assert ask(SHOP, "shop.price.__doc__")[0].value == "The price."
