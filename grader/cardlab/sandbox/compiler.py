"""Compiles kit code for the children, so that its source never meets student code."""

from collections.abc import Mapping

from cardlab.errors import GraderFault
from cardlab.sandbox.launcher import Launcher
from cardlab.sandbox.sandbox import WALL_SECONDS, Action, Contents, Runaways, Sandbox

PROBES = "<probes>"  # the file name under which a kit's probes are compiled


class Compiler:
    """A child that runs no student code. It does the work because its Python may not be ours."""

    def __init__(self, launcher: Launcher) -> None:
        self._sandbox = Sandbox(launcher, Contents(), Runaways())
        self._done: dict[tuple[str, str], bytes] = {}
        facts = self._sandbox.start()
        self.python: str = facts["python"]
        major, minor, *_ = self.python.split(".")
        self.version = int(major), int(minor)
        self.isolation: tuple[str, ...] = tuple(facts["isolation"])

    def file(self, name: str, source: str) -> bytes:
        if (name, source) not in self._done:
            self._sandbox.begin(name, seed=0)
            reply = self._sandbox.ask(Action("compile", data=[name, source], cpu=WALL_SECONDS))
            if reply.trouble:
                raise GraderFault(f"The kit's {name} does not compile: {reply.trouble.message}")
            self._done[name, source] = bytes.fromhex(reply.value)
        return self._done[name, source]

    def files(self, sources: Mapping[str, str]) -> dict[str, bytes]:
        return {name: self.file(name, source) for name, source in sources.items()}
