"""Decodes what a child says. Student code may have written any of it, so all of it is checked."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from cardlab.runtime.trouble import MAX_FRAMES, Frame, Trouble
from cardlab.sandbox.child.typed import unpack

MAX_REPLY = 32_000_000  # bytes
RUNAWAYS = ("cpu", "wall-clock", "output")
STOPS = (*RUNAWAYS, "input", "stale")  # those that a child reports itself

_DUMPED_FRAME = re.compile(r'File "([^"]+)", line (\d{1,9}) in (\S+)')
_MAX_DEPTH = 12


@dataclass(frozen=True)
class Reply:
    value: Any = None
    trouble: Trouble | None = None
    screens: tuple[str, ...] = ("",)  # what was printed before each answer, and after the last
    step: int | None = None  # the one that was being taken, if the child could say
    ended: bool = False  # the child is gone, or must be replaced
    slow: bool = False  # a call came close to its limit of CPU time, on either side
    crashes: tuple[Trouble, ...] = ()  # in top-level statements, which the import passed over
    typed: Any = None  # `value` with its own types, which a version 1 kit's `value` has lost
    reached: tuple[str, ...] | None = None  # the parts of their files that ran; see child/parts.py
    heard: tuple[bytes, str] = field(default=(b"", ""), compare=False, repr=False)  # to decode

    @property
    def output(self) -> str:
        return "".join(self.screens)


def ended_by(kind: str, frames: tuple[Frame, ...] = ()) -> Reply:
    return Reply(trouble=Trouble(kind, frames), ended=True)


def decode(line: bytes, request_id: str) -> Reply:
    """The reply in `line`. Anything but a well-formed answer to this request is junk."""
    try:
        fields = _DECODER.decode(line.decode())
        if fields["id"] != request_id:
            raise ValueError
        if line.count(b"[") + line.count(b"{") > _MAX_DEPTH:
            _check_depth(fields.get("value"), _MAX_DEPTH)
        typed = unpack(fields.get("typed"))
        return Reply(
            value=fields.get("value", typed),
            typed=typed,
            trouble=None if fields.get("error") is None else _trouble(fields["error"]),
            screens=_texts(fields.get("screens", [])) or ("",),
            step=step if type(step := fields.get("step")) is int else None,
            ended=fields.get("ended") is True and fields["error"] is not None,
            slow=fields.get("slow") is True,
            crashes=tuple(map(_trouble, fields.get("crashes", [])[:10])),
            reached=_texts(fields["reached"]) if "reached" in fields else None,
            heard=(line, request_id),
        )
    except (ValueError, TypeError, LookupError, ArithmeticError, RecursionError):
        return ended_by("junk")


def is_stack_dump(line: bytes) -> bool:
    return line.startswith((b"Fatal Python error", b"Windows fatal", b"Thread 0x", b"Current thr"))


def decode_stack_dump(dump: bytes) -> Reply:
    """What faulthandler wrote when the interpreter crashed, or the CPU timer expired."""
    text = dump.decode(errors="replace")
    main_thread = text.partition("Current thread")[2].partition("Thread 0x")[0] or text
    frames = [(file, int(line), name) for file, line, name in _DUMPED_FRAME.findall(main_thread)]
    kind = "crash" if text.startswith(("Fatal", "Windows")) else "cpu"
    return ended_by(kind, tuple(reversed(frames)))


def _trouble(fields: Any) -> Trouble:
    if fields["kind"] not in ("exception", *STOPS):
        raise ValueError
    frames = tuple(
        (file, line, function) for file, line, function in fields["frames"][-MAX_FRAMES:]
    )
    for file, line, function in frames:
        if (type(file), type(line), type(function)) != (str, int, str):
            raise ValueError
    kind, message, name = _texts([fields.get(key, "") for key in ("type", "message", "name")])
    bases = _texts(fields.get("bases", []))
    return Trouble(fields["kind"], frames, kind[:100], bases, message[:1000], name[:100])


def _texts(values: Any) -> tuple[str, ...]:
    if type(values) is not list or not all(type(value) is str for value in values):
        raise ValueError
    return tuple(values)


def _check_depth(value: Any, room: int) -> None:
    if not room:
        raise ValueError
    if type(value) in (list, dict):
        for item in value.values() if type(value) is dict else value:
            if type(item) in (list, dict):
                _check_depth(item, room - 1)


def _refuse(constant: str) -> None:
    raise ValueError(constant)


_DECODER = json.JSONDecoder(parse_constant=_refuse)
