"""A finished race's record, and checking one that somebody has saved."""

from itertools import pairwise
from typing import get_args

from pydantic import field_validator

from samedeal_protocol.cards import parse_deck
from samedeal_protocol.errors import IllegalMove
from samedeal_protocol.events.races import Dealt, Record, RecordedPlayer
from samedeal_protocol.games import MODES, Game, ModeName, Undo
from samedeal_protocol.shuffle import commitment_of, deck_of
from samedeal_server.documents import Document
from samedeal_server.races.rules.journal import JournalLine
from samedeal_server.races.rules.ranking import Showing, ranks
from samedeal_server.races.rules.seat import Seat
from samedeal_server.races.rules.sight import require_public
from samedeal_server.races.rules.state import RaceState
from samedeal_server.races.rules.table import Table
from samedeal_server.races.rules.waiting import LEAST_DELAY, MOST_DELAY, delay_of

FORMAT = 2
_UNSTATED = {"deal": "any", "time_limit": None, "idle_limit": 0, "countdown": 0, "watch": "open"}


class SavedRecord(Record):
    """A record from a file. Of its settings, a check needs only `seats` and `undo`."""

    mode: ModeName

    @field_validator("settings", mode="before")
    @classmethod
    def _filled_in(cls, settings: object) -> object:
        return _UNSTATED | settings if isinstance(settings, dict) else settings


def record_of(table: Table, now: int) -> Record:
    race = table.race
    deal = deal_of(race, now)
    return Record(
        race=race.code,
        mode=race.mode,
        seed=deal.seed,
        commitment=deal.commitment,
        deck=deal.deck,
        settings=race.settings,
        started_at=(race.starts_at or 0) + (race.lost or 0),
        format=FORMAT if any(e.result and e.result.waited for e in race.entrants) else 1,
        players=[
            RecordedPlayer(
                id=entrant.id,
                name=entrant.name,
                bot=entrant.bot,
                score=entrant.result.score,
                rank=entrant.result.rank,
                moves=[line.move for line in seat.moves],
                times=[line.time for line in seat.moves],
                delays=[line.delay for line in seat.moves] if entrant.result.waited else None,
            )
            for entrant, seat in zip(race.entrants, table.seats, strict=True)
            if entrant.result
        ],
    )


def record_document(race: RaceState, journal: str, now: int) -> Document:
    """From the journal's text, which is far quicker to hand to a worker than a table is."""
    table = Table(race, map(JournalLine.parse, journal.splitlines()))
    return Document(record_of(table, now).encode())


def deal_of(race: RaceState, now: int) -> Dealt:
    require_public(race, now)
    seed = race.deal.seed
    commitment = None if seed is None else commitment_of(seed)
    return Dealt(race=race.code, seed=seed, commitment=commitment, deck=race.deal.cards)


def faults_in(record: Record) -> list[str]:
    """Everything in a record that does not agree with the rest. None means that it holds."""
    if record.format > FORMAT:
        return [f"format: this is format {record.format}, which needs a newer Same Deal"]
    if record.settings.undo not in get_args(Undo):
        return [f"settings.undo: should be one of {', '.join(get_args(Undo))}"]
    try:
        deck = parse_deck(record.deck)
    except ValueError as error:
        return [f"deck: {error}"]
    faults = _seed_faults(record)
    if record.seed is not None and deck != deck_of(record.seed):
        faults.append("deck: it is not the deck of this seed")
    if not 1 <= len(record.players) <= record.settings.seats:
        faults.append(f"players: {len(record.players)} do not fit {record.settings.seats} seats")
    if len({player.id for player in record.players}) < len(record.players):
        faults.append("players: one is listed twice")

    opening = Game(MODES[record.mode].deal(deck), record.settings.undo)
    showings = []
    for number, player in enumerate(record.players):
        seat = Seat(number, opening)
        if fault := _time_fault(player, record.settings.time_limit) or _move_fault(player, seat):
            faults.append(fault)
            continue
        if seat.score != player.score:
            faults.append(f"score: {player.name} made {seat.score}, not {player.score}")
        showings.append(Showing.of(seat))
    if len(showings) == len(record.players):
        faults += [
            f"rank: {player.name} came {rank}, not {player.rank}"
            for player, rank in zip(record.players, ranks(showings), strict=True)
            if rank != player.rank
        ]
    return faults


def _seed_faults(record: Record) -> list[str]:
    if record.seed is None:
        return [] if record.commitment is None else ["seed: there is a commitment but no seed"]
    if record.commitment != commitment_of(record.seed):
        return ["commitment: it is not the commitment of this seed"]
    return []


def _time_fault(player: RecordedPlayer, time_limit: float | None) -> str | None:
    if len(player.times) != len(player.moves):
        return f"times: {player.name} has {len(player.moves)} moves and {len(player.times)} times"
    if any(earlier > later for earlier, later in pairwise([0, *player.times])):
        return f"times: those of {player.name} run backwards"
    if time_limit is not None and max(player.times, default=0) > time_limit * 1000:
        return f"times: {player.name} moved after the time limit"
    if player.delays is not None and len(player.delays) != len(player.moves):
        return (
            f"delays: {player.name} has {len(player.moves)} moves and {len(player.delays)} delays"
        )
    if any(delay != delay_of(delay) for delay in player.delays or ()):
        return f"delays: those of {player.name} should be 0, or {LEAST_DELAY} to {MOST_DELAY}"
    return None


def _move_fault(player: RecordedPlayer, seat: Seat) -> str | None:
    delays = player.delays or [0] * len(player.moves)
    for move, time, delay in zip(player.moves, player.times, delays, strict=True):
        try:
            line, game = seat.attempt(move, delay)
        except IllegalMove as refusal:
            return f"moves: move {seat.seq + 1} of {player.name}, {move!r}, is illegal: {refusal}"
        seat.add(line.at(time), game)
    return None
