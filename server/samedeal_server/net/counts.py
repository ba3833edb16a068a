"""Plain counts of what this node has done, cheap enough for the path of a move."""

from collections import Counter
from dataclasses import dataclass, field

from samedeal_protocol.wire import Request


@dataclass
class Counts:
    requests: Counter[type[Request]] = field(default_factory=Counter)
    refusals: Counter[str] = field(default_factory=Counter)
    """By error code."""
    dropped: Counter[str] = field(default_factory=Counter)
    """Connections that the node closed, by reason."""
