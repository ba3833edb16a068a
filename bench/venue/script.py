"""What a real browser asked for in each scene. A test records it, and fails if it has changed."""

import json
from pathlib import Path
from typing import Any

FILE = Path(__file__).with_name("recording.json")
Request = dict[str, Any]
Script = dict[str, list[Request]]
"""Each scene's requests. A text that starts with $ stands for what differs between players."""


def recorded() -> dict[str, Script]:
    scripts: dict[str, Script] = json.loads(FILE.read_text())
    return scripts


def script_for(format: str) -> Script:
    """A knockout's races are a Swiss's, and so is its page."""
    return recorded()["swiss" if format == "knockout" else format]
