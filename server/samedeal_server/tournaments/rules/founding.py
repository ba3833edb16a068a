"""New tournaments: as asked for, as another was, and a league's next season."""

from samedeal_protocol.requests.tournaments import CreateTournament
from samedeal_server.tournaments.rules.state import Entry, TournamentState
from samedeal_server.values import Moment, milliseconds

SEASONS_KEPT = 50
PLAN = {
    *("name", "format", "mode", "settings", "planned", "pause", "approval"),
    *("round_length", "drop", "repeat", "duration", "caster_delay"),
}


def founded(
    ask: CreateTournament,
    code: str,
    organisers: tuple[str, ...],
    recovery: str,
    caster_key: str,
    now: int,
) -> TournamentState:
    """`recovery` is the SHA-256 of the recovery key."""
    waits = ask.format not in ("league", "arena") or "pause" in ask.model_fields_set
    return TournamentState(
        code=code,
        name=ask.name,
        format=ask.format,
        mode=ask.mode,
        settings=ask.settings(ask.mode, ask.seats),
        planned=ask.rounds,
        pause=ask.pause if waits else 0,
        starts_at=ask.starts_at,
        organisers=organisers,
        recovery=recovery,
        caster_key=caster_key,
        touched_at=now,
        approval=ask.approval,
        round_length=ask.round_length,
        drop=ask.drop,
        repeat=ask.repeat,
        duration=ask.duration,
        caster_delay=ask.caster_delay,
    )


def copy_of(
    first: TournamentState, code: str, player: str, recovery: str, caster_key: str, now: int
) -> TournamentState:
    """A lobby with the same plan and house bots. People enter it for themselves."""
    return TournamentState(
        **{field: getattr(first, field) for field in PLAN},
        code=code,
        organisers=(player,),
        recovery=recovery,
        caster_key=caster_key,
        touched_at=now,
        entries=tuple(entry for entry in _staying(first) if entry.strength),
    )


def following(first: TournamentState, copy: TournamentState) -> TournamentState:
    """A copy as the first one's own successor."""
    return copy.but(
        organisers=first.organisers,
        barred=first.barred,
        earlier=(*first.earlier, first.code)[-SEASONS_KEPT:],
        season=first.season + 1,
    )


def next_season(
    first: TournamentState, code: str, caster_key: str, moment: Moment
) -> TournamentState:
    """It has the same members and recovery key, and starts by itself after the usual pause."""
    copy = copy_of(first, code, "", first.recovery, caster_key, moment.now)
    return following(first, copy).but(
        entries=_staying(first),
        applicants=first.applicants,
        starts_at=moment.unix + milliseconds(first.pause),
    )


def _staying(state: TournamentState) -> tuple[Entry, ...]:
    staying = (entry for entry in state.entries if entry.status not in ("withdrawn", "removed"))
    return tuple(entry.but(status="active", missed=0, key=None, past="") for entry in staying)
