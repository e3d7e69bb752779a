"""Calls that a hidden test writes as Python, and that run beside the student's code.

`probe.cards_in(theirs.deck)` runs nothing here. It describes a call, for `student.get` and the like
to send. Unlike lines that are sent as text, such a call is no part of the student's example.
"""

from collections.abc import Sequence


class Call:
    def __init__(self, *parts: "str | Call | Sequence[object]") -> None:
        """A part is Python code, another Call, or one piece of plain data in a list."""
        self._parts = parts

    def __getattr__(self, name: str) -> "Call":
        if name.startswith("_"):  # pytest inspects every global of a test file
            raise AttributeError(name)
        return Call(self, f".{name}") if self._parts else Call(name)

    def __call__(self, *arguments: object) -> "Call":
        given = [each if isinstance(each, Call) else [each] for each in arguments]
        return Call(self, "(", *(part for each in given for part in (each, ",")), ")")


def code_of(call: Call, data: list[object]) -> str:
    """The call as a line of Python. Its plain arguments are appended to `data`."""
    code = ""
    for part in call._parts:
        if isinstance(part, Call):
            code += code_of(part, data)
        elif isinstance(part, str):
            code += part
        else:
            code += f"data[{len(data)}]"
            data += part
    return code


probe = Call("probe")  # the kit's probes: probe.cards_in
theirs = Call()  # whatever the test's lines have imported or made so far: theirs.Deck, theirs.deck
