"""What a stub hides, and that the leak check guards the same lines."""

from dataclasses import replace

import pytest

from cardlab.publish.leaks import find_leaks
from cardlab.publish.stubs import stub_of

GUARD = 'if __name__ == "__main__":\n'
RAISE = "raise NotImplementedError\n"
SCRIPT = 'age = int(input("Age? "))\nprint(age * 12, "months")\n'


@pytest.mark.parametrize(
    ("solution", "stub"),
    [
        (f"import math\n# > TODO\n# Ask.\n{SCRIPT}# print(1)\n", f"import math\n# TODO\n{RAISE}"),
        (f"RATE = 2\n# > todo\ndef f():\n    return 1\n{SCRIPT}", f"RATE = 2\n# todo\n{RAISE}"),
        ("# > TODO 1\nf()\n# > TODO 2\ng()\n", f"# TODO 1\n{RAISE}# TODO 2\n{RAISE}"),
        ("# > TODO\nf()\n# > given\ng()\nh()\n", f"# TODO\n{RAISE}g()\n"),
        ("# > TODO\nANSWER = 42\n", "# TODO\n"),
        ("while True:\n    f()\n    # > TODO\n    g()\nh()\n", f"# TODO\n{RAISE}"),
        (f"{GUARD}    # > TODO\n    f(1)\n    g()\n", f"{GUARD}    # TODO\n    {RAISE}"),
        (f"# > TODO\n{GUARD}    f(1)\n", f"# TODO\n{RAISE}"),
        (f"# > TODO: outline\n{GUARD}    main()\n", f"# TODO: outline\n{GUARD}    main()\n"),
        (
            "# > TODO 1\ndef f():\n    # > TODO 2\n    return 1\nprint(f())\n",
            f"# TODO 1\ndef f():\n    # TODO 2\n    {RAISE}{RAISE}",
        ),
        (
            "class A:\n    # > TODO\n    size = f()\nB = 1\n",
            "class A:\n    # TODO\n    pass\nB = 1\n",
        ),
        (
            "async def f():\n    x = 1\n    if x:\n        # > TODO\n        f(x)\n    # f(2)\n",
            f"async def f():\n    # TODO\n    {RAISE}",
        ),
        ('A = 1\n# > solution only\n# Why.\nprint("""\nx""")\n', "A = 1\n"),
    ],
)
def test_what_a_stub_keeps(solution, stub):
    assert stub_of(solution) == stub


def leaks(kit, files, **modules):
    assignment = replace(kit.assignments["solitaire"], **{"solution": {}, **modules})
    kit = replace(kit, assignments={"solitaire": assignment}, levels=(), root=kit.root / "docs")
    return find_leaks(kit, {f"solitaire/{name}": text.encode() for name, text in files.items()})


@pytest.mark.parametrize("solution", [SCRIPT, f"# > Ask.\n{SCRIPT}", "print(7)\n", "ANSWER = 42\n"])
def test_a_script_that_is_not_marked_is_a_leak(kit, solution):
    (leak,) = leaks(kit, {"age.py": stub_of(solution)}, solution={"age.py": solution})
    assert "from solutions/solitaire/age.py, line" in leak


def test_a_copy_of_a_script_is_found_wherever_it_stands(kit):
    solution = f"# > TODO\n{SCRIPT}"
    files = {"age.py": stub_of(solution), "page.html": f"<pre>{SCRIPT}</pre>"}
    assert leaks(kit, files, solution={"age.py": solution}) == [
        "solitaire/page.html holds code from solutions/solitaire/age.py, line 2"
    ]
    assert leaks(kit, {"age.py": solution}, extras={"age.py": solution})


def test_what_a_stub_is_meant_to_keep_is_no_leak(kit):
    words = " ".join(f"word{n}" for n in range(40))
    solution = f"def f():\n    '''{words}'''\n    # > TODO\n    return 1\n# > given\nprint(f())\n"
    assert not leaks(kit, {"age.py": stub_of(solution)}, solution={"age.py": solution})
