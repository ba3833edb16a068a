"""Who ranks where, in any format."""

from samedeal_protocol.events.tournaments import Points, Standing
from samedeal_server.tournaments.rules.formats import FORMATS
from samedeal_server.tournaments.rules.state import TournamentState

PODIUM = 3


def standings_of(state: TournamentState) -> list[Standing]:
    """At the end, nobody is on the podium without having played, or first if knocked out."""
    format, over = FORMATS[state.format], state.phase == "over"
    scorecards, out = format.scorecards(state), format.eliminated(state)
    unplayed = set(range(len(state.entries))) - format.played(state) if over else set()
    signs = [1 if tiebreak == "time" else -1 for tiebreak in format.tiebreaks]
    merits = [
        (
            entry.status == "removed",
            number in unplayed,
            -card.points,
            over and number in out,
            card.missed,
            *(sign * value for sign, value in zip(signs, card.tiebreaks, strict=True)),
        )
        for number, (entry, card) in enumerate(zip(state.entries, scorecards, strict=True))
    ]
    ranks: dict[object, int] = {}
    standings: list[Standing] = []
    order = sorted(range(len(merits)), key=lambda number: (merits[number], number in out))
    for place, number in enumerate(order, 1):
        entry, card = state.entries[number], scorecards[number]
        best = PODIUM + 1 if number in unplayed else 2 if over and number in out else 1
        below = standings[-1].rank + 1 if standings else 1
        standings.append(
            Standing(
                rank=ranks.setdefault(merits[number], max(place, best, below)),
                player=entry.player,
                points=plain(card.points),
                tiebreaks=list(map(plain, card.tiebreaks)),
                status="eliminated" if number in out and entry.active else entry.status,
                seeding=number + 1,
                unplayed=number in unplayed or None,
                missed=card.missed or None,
                moved_from=entry.owner if entry.borrowed else None,
            )
        )
    return standings


def plain(points: float) -> Points:
    return int(points) if points == int(points) else points
