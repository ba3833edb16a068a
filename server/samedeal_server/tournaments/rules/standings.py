"""Who ranks where, in any format."""

from samedeal_protocol.events.tournaments import Points, Standing
from samedeal_protocol.lookalikes import lookalike_names
from samedeal_server.tournaments.rules.formats import FORMATS
from samedeal_server.tournaments.rules.formats.format import Scorecard
from samedeal_server.tournaments.rules.state import TournamentState

PODIUM = 3


def standings_of(state: TournamentState) -> list[Standing]:
    if state.taken_down:
        return []
    format = FORMATS[state.format]
    cards, out, unplayed = format.scorecards(state), format.eliminated(state), _unplayed(state)
    details, before = format.details(state), _earlier_ranks(state)
    alike = lookalike_names(entry.name for entry in state.entries)
    standings = []
    for number, rank in _ranks(state, cards, unplayed).items():
        entry, card = state.entries[number], cards[number]
        standings.append(
            Standing(
                rank=rank,
                player=entry.player,
                points=plain(card.points),
                tiebreaks=list(map(plain, card.tiebreaks)),
                status="eliminated" if number in out and entry.active else entry.status,
                seeding=number + 1,
                namesake=entry.name in alike or None,
                unplayed=number in unplayed or None,
                missed=card.missed or None,
                moved_from=entry.owner if entry.borrowed else None,
                climbed=before[number] - rank if before else None,
                **details[number],
            )
        )
    return standings


def order_of(state: TournamentState) -> list[int]:
    """Entries, best first."""
    return list(_ranks(state, FORMATS[state.format].scorecards(state), _unplayed(state)))


def plain(points: float) -> Points:
    return int(points) if points == int(points) else points


def _unplayed(state: TournamentState) -> set[int]:
    if state.phase != "over":
        return set()
    return set(range(len(state.entries))) - FORMATS[state.format].played(state)


def _earlier_ranks(state: TournamentState) -> dict[int, int]:
    """Those before the newest round that has a result, unless that is the first."""
    format, rounds = FORMATS[state.format], state.rounds
    if not format.shows_movement:
        return {}
    counted = [n for n, round in enumerate(rounds) if any(match.marks for match in round.matches)]
    if len(counted) < 2:
        return {}
    earlier = state.but(rounds=rounds[: counted[-1]], phase="running")
    return _ranks(earlier, format.scorecards(earlier), set())


def _ranks(state: TournamentState, cards: list[Scorecard], unplayed: set[int]) -> dict[int, int]:
    """By entry, best first.

    At the end, nobody is on the podium without having played, or first if knocked out.
    """
    format, over = FORMATS[state.format], state.phase == "over"
    out = format.eliminated(state)
    signs = [1 if tiebreak == "time" else -1 for tiebreak in format.tiebreaks]
    merits = [
        (
            entry.status == "removed",
            entry.before_ban is not None,
            number in unplayed,
            -card.points,
            over and number in out,
            card.missed,
            *(sign * value for sign, value in zip(signs, card.tiebreaks, strict=True)),
        )
        for number, (entry, card) in enumerate(zip(state.entries, cards, strict=True))
    ]
    shared: dict[object, int] = {}
    ranks, rank = {}, 0
    order = sorted(range(len(merits)), key=lambda number: (merits[number], number in out))
    for place, number in enumerate(order, 1):
        unplaced = number in unplayed or (over and state.entries[number].before_ban)
        best = PODIUM + 1 if unplaced else 2 if over and number in out else 1
        ranks[number] = rank = shared.setdefault(merits[number], max(place, best, rank + 1))
    return ranks
