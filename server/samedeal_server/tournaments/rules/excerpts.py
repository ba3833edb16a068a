"""`tournament` and `tournament_round` for one reader of a large field."""

from collections.abc import Iterable

from samedeal_protocol.events.tournaments import (
    Standing,
    TableSeat,
    Tournament,
    TournamentRound,
    TournamentTable,
)
from samedeal_protocol.excerpts import SMALL_FIELD, Window
from samedeal_protocol.lookalikes import shared_names
from samedeal_server.excerpts import choose_rows
from samedeal_server.tournaments.rules.pictures import turned_away
from samedeal_server.tournaments.rules.state import TournamentState

STEPS, ON_A_STEP = (1, 2, 3), 4
ONLY_THOSE_NAMED = Window(leaders=0)


class StandingsExcerpts:
    def __init__(self, state: TournamentState, whole: Tournament) -> None:
        self._whole, rows = whole, whole.standings
        self._names = [row.player.name for row in rows]
        self._row_of = {row.moved_from: n for n, row in enumerate(rows) if row.moved_from}
        self._row_of |= {row.player.id: number for number, row in enumerate(rows)}
        self._byes, self._turned_away = set(whole.byes or ()), set(turned_away(state))
        self._applicants = set(state.applicants)
        self._shared = shared_names(self._names)
        self._race_of = {n: match.race for match in state.present for n in match.seats}
        placed = [n for n, row in enumerate(rows) if row.status != "removed"]
        steps = [[n for n in placed if rows[n].rank == rank] for rank in STEPS]
        over = whole.phase == "over"
        self._podium = list(map(len, steps)) if over else None
        self._on_podium = [n for step in steps for n in step[:ON_A_STEP]] if over else []

    def names(self, player: str) -> bool:
        return player in self._row_of or player in self._turned_away or player in self._applicants

    def tournament(self, player: str | None, window: Window) -> Tournament:
        whole, own = self._whole, self._row_of.get(player or "")
        rows, excerpt = choose_rows(self._names, window, own, self._on_podium)
        race = None if own is None else self._race_of.get(whole.standings[own].seeding - 1)
        return whole.model_copy(
            update={
                "standings": [self._standing(whole.standings[row]) for row in rows],
                "races": [race] if race else whole.races[:1],
                "excerpt": excerpt,
                "podium": self._podium,
                "byes": [player] if player in self._byes else None,
                "removed": [player] if player in self._turned_away else None,
                "applicants": [player] if player in self._applicants else None,
            }
        )

    def _standing(self, row: Standing) -> Standing:
        shared = row.player.name in self._shared
        return row.model_copy(update={"namesake": True}) if shared else row


class RoundExcerpts:
    """The window is on the tables, or if everyone sits at one table, on its seats."""

    def __init__(self, state: TournamentState, whole: TournamentRound) -> None:
        self.whole = whole
        self._entries = {entry.id: entry for entry in state.entries}
        self._shared = shared_names(entry.name for entry in state.entries)
        self._seats: list[TableSeat] = []
        rows = [table.seats for table in whole.tables]
        if len(rows) == 1 and len(rows[0]) > SMALL_FIELD:
            marks = state.rounds[whole.round - 1].matches[0].marks or ()
            ranks = {seat.id: mark.rank for seat, mark in zip(rows[0], marks, strict=False)}
            self._seats = sorted(rows[0], key=lambda seat: (-_counted(seat), ranks.get(seat.id, 0)))
            rows = [[seat] for seat in self._seats]
        self._names = ["\n".join(self._entries[seat.id].name for seat in row) for row in rows]
        # A player's newest table in an arena is the first.
        self._row_of = {seat.id: n for n in reversed(range(len(rows))) for seat in rows[n]}
        self._tables: dict[int, TournamentTable] = {}

    def round(self, player: str, window: Window, others: Iterable[str] = ()) -> TournamentRound:
        """With the rows of the reader and of these `others`, but not their neighbours."""
        named = (self._row_of[id] for id in (player, *others) if id in self._row_of)
        raced = None
        if not (window.byes or self._seats):
            raced = [row for row, table in enumerate(self.whole.tables) if table.race]
        rows, excerpt = choose_rows(self._names, window, None, named, raced)
        if not self._seats:
            tables = [self._table(row) for row in rows]
            return self.whole.model_copy(update={"tables": tables, "excerpt": excerpt})
        seats = [self._named(self._seats[row]) for row in rows]
        table = self.whole.tables[0].model_copy(update={"seats": seats, "excerpt": excerpt})
        return self.whole.model_copy(update={"tables": [table]})

    def _table(self, row: int) -> TournamentTable:
        if row not in self._tables:
            table = self.whole.tables[row]
            seats = list(map(self._named, table.seats))
            self._tables[row] = table.model_copy(update={"seats": seats})
        return self._tables[row]

    def _named(self, seat: TableSeat) -> TableSeat:
        entry = self._entries[seat.id]
        namesake = entry.name in self._shared or None
        return seat.model_copy(update={"player": entry.player, "namesake": namesake})


def _counted(seat: TableSeat) -> float:
    """A ruling replaces a score."""
    return (seat.score or 0) if seat.points is None else seat.points
