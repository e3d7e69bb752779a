"""`grade verify` fails, and says where, when a kit is damaged. CI runs it on the whole kit too."""

import shutil

import pytest

from cardlab.commands.main import main
from cardlab.kit.load import load_kit
from cardlab.settings import Settings
from cardlab.verify.checks import Verifier


@pytest.fixture
def copy(kit, tmp_path):
    """A kit with the faults of the Acey Deucey card and deck only, and no corpus, for speed."""
    for folder in ("levels", "solutions", "starter", "notebooks"):
        shutil.copytree(kit.root / folder, tmp_path / folder)
    faults = tmp_path / "levels/acey/faults.toml"
    faults.write_text(faults.read_text().partition("[forty_eight_cards]")[0])
    return tmp_path


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


DAMAGE = {
    "a weakened test": (
        "levels/acey/hidden/test_acey_cards.py",
        "enumerate(RANKS, start=2)",
        "enumerate(RANKS[:9], start=2)",
        "[ace_low] (an Ace is worth 1) gets past test_card_value in levels/acey/hidden",
    ),
    "an emptied test": (
        "levels/acey/hidden/test_acey_cards.py",
        'keeps the order"""',
        'keeps the order"""\n    return',
        "the hidden test reset passes on the starter",
    ),
    "an unfair test": (
        "levels/acey/hidden/test_acey_cards.py",
        '"card.get_value()", 9',
        '"card.get_value()", 4',
        "solutions fails value_follows_the_name in levels/acey/hidden",
    ),
    "a crashing test": (
        "levels/acey/hidden/test_acey_cards.py",
        '"card.get_value()", 9',
        '"card.get_value()", nine',
        "test_value_follows_the_name raised NameError at line",
    ),
    "an unfair public test": (
        "levels/acey/public/test_public_acey_game.py",
        "\ndef test_",
        "\ndef test_unfair():\n    assert 1 == 2\n\n\ndef test_",
        "solutions fails levels/acey/public/test_public_acey_game.py, line",
    ),
    "wrong points": ("levels/acey/rubric.toml", "points = 3", "points = 4", "add up to 101"),
    "a misspelt setting": ("levels/acey/rubric.toml", "points =", "pionts =", "use points"),
    "a renamed test": ("levels/acey/rubric.toml", "tests.reset", "tests.rest", "no [tests.reset]"),
    "a changed payout": (
        "notebooks/level_acey.ipynb",
        "| that value again | − 3 × bet",
        "| that value again | − 4 × bet",
        "says `− 4 × bet`, but the solution gives `− 3 × bet`",
    ),
    "a stale starter": (
        "solutions/acey_deucey/acey_card.py",
        "Return the name.",
        "Give the name.",
        "It will renew _course/levels/acey.json, acey_deucey/acey_card.py.",
    ),
    "a fault that no longer applies": (
        "solutions/acey_deucey/acey_card.py",
        "NAMES.index(self.name) + 2",
        "2 + NAMES.index(self.name)",
        "[ace_low]: 'old' is in acey_card.py 0 times",
    ),
}


# To save time, these are given only the check whose claim holds these words.
FOUND_BY = {
    "an emptied test": "starter scores 0",
    "an unfair test": "full marks",
    "a crashing test": "full marks",
    "an unfair public test": "public tests",
    "a changed payout": "worked examples",
    "a stale starter": "up to date",
    "a fault that no longer applies": "seeded faults",
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_is_found(copy, capsys, monkeypatch, damage):
    def some_checks(verifier, every_check=Verifier.checks):
        checks = every_check(verifier).items()
        return {claim: check for claim, check in checks if FOUND_BY.get(damage, "") in claim}

    monkeypatch.setattr(Verifier, "checks", some_checks)
    file, old, new, message = DAMAGE[damage]
    edit(copy / file, old, new)
    assert main(["verify", "--kit", str(copy), "--level", "acey"]) == 1
    assert message in capsys.readouterr().out


def test_the_standard_kit_has_every_hint_and_seeded_fault(kit, grader):
    assert list(Verifier(kit, Settings(), grader, seeds=1).advice()) == []


def test_a_missing_hint_or_seeded_fault_gets_advice(copy, grader):
    edit(
        copy / "levels/acey/rubric.toml", "reset changes one number on self, and nothing else.", ""
    )
    hints, faults = Verifier(load_kit(copy), Settings(("acey",)), grader, seeds=1).advice()
    assert hints == "levels/acey has no hint for reset."
    assert faults.startswith("levels/acey has no seeded fault")


def test_a_fault_of_the_kit_is_never_a_zero(copy, capsys, tmp_path):
    edit(copy / "levels/acey/hidden/test_acey_cards.py", '"card.get_value()", 9', '"1", nine')
    assert main([str(copy / "solutions"), "--kit", str(copy), "--out", str(tmp_path / "out")]) == 1
    assert "no score was given" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_a_skipped_hidden_test_is_never_a_pass(copy, capsys):
    skip = 'order"""\n    __import__("pytest").skip()'
    edit(copy / "levels/acey/hidden/test_acey_cards.py", 'keeps the order"""', f"keeps the {skip}")
    assert main([str(copy / "solutions"), "--kit", str(copy), "--json", "--level", "acey"]) == 1
    assert "test_reset raised Skipped" in capsys.readouterr().err
