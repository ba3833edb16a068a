"""Lua scripts, each of which lies beside the module that runs it."""

from hashlib import sha1
from importlib.resources import files

_CLOCK = (files(__package__) / "clock.lua").read_text("utf-8")


class Script:
    """A script whose first line is its `#!lua` flags. It can call what `clock.lua` defines."""

    def __init__(self, package: str, name: str) -> None:
        flags, body = (files(package) / f"{name}.lua").read_text("utf-8").split("\n", 1)
        self.source = "\n".join((flags, _CLOCK, body))
        self.sha = sha1(self.source.encode(), usedforsecurity=False).hexdigest()
