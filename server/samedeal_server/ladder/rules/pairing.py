"""Who meets whom in a quick match."""

from collections.abc import Iterable
from itertools import islice

from samedeal_protocol.games import ModeName
from samedeal_server.values import Stored

WINDOW = 150
"""The rating gap that is accepted at once."""
WIDENING = 100
"""More points of gap for each second waited."""
NEIGHBOURS = 4
"""How many of the next higher rated are considered. Whoever is left over has the next turn."""


class Ticket(Stored):
    """One player's wait."""

    player: str
    mode: ModeName
    rating: int
    since: int
    node: str
    connection: int
    bot: bool = False
    takes_bots: bool = False

    def accepts(self, other: "Ticket") -> bool:
        return self.bot or self.takes_bots or not other.bot


def pairs(tickets: Iterable[Ticket], now: int) -> list[tuple[Ticket, Ticket]]:
    """The nearest ratings first, and among equal gaps whoever has waited longest."""
    line = sorted(tickets, key=lambda ticket: (ticket.rating, ticket.since, ticket.player))
    options = []
    for place, one in enumerate(line, 1):
        willing = (o for o in islice(line, place, None) if one.accepts(o) and o.accepts(one))
        for other in islice(willing, NEIGHBOURS):
            gap, (first, last) = other.rating - one.rating, sorted((one.since, other.since))
            if gap <= WINDOW + WIDENING * (now - first) / 1000:
                options.append(((gap, first, last), one, other))
    taken: set[str] = set()
    chosen = []
    for _, one, other in sorted(options, key=lambda option: option[0]):
        if taken.isdisjoint((one.player, other.player)):
            taken |= {one.player, other.player}
            chosen.append((one, other))
    return chosen
