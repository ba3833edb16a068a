"""The browser client: static files that a node serves."""

from pathlib import Path

SITE = Path(__file__).parent / "static"
