"""The Lua scripts beside this file."""

from hashlib import sha1
from importlib.resources import files

_FOLDER = files(__package__) / "lua"


class Script:
    """A script whose first line is its `#!lua` flags. It can call what `clock.lua` defines."""

    def __init__(self, name: str) -> None:
        flags, body = (_FOLDER / f"{name}.lua").read_text("utf-8").split("\n", 1)
        self.source = "\n".join((flags, (_FOLDER / "clock.lua").read_text("utf-8"), body))
        self.sha = sha1(self.source.encode(), usedforsecurity=False).hexdigest()
