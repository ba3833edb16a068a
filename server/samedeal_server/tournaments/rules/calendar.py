"""A tournament's dates as a calendar file: its start, and a league's deadlines."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from icalendar import Alarm, Calendar, Event

from samedeal_server.tournaments.rules.state import TournamentState
from samedeal_server.values import Moment, milliseconds


def deadlines(state: TournamentState, moment: Moment) -> Iterator[int]:
    """Unix times, for each round. One that is yet to open can only close later than this."""
    closed = [(round.closes_at or 0) + moment.lost for round in state.rounds]
    yield from closed
    pause, length = milliseconds(state.pause), milliseconds(state.round_length or 0)
    opens = closed[-1] + pause if closed else state.starts_at
    if state.next_round_at is not None:
        opens = state.next_round_at + moment.lost
    if opens is not None and not (state.ended or state.ended_early):
        for ahead in range(state.planned - len(closed)):
            yield opens + length + ahead * (pause + length)


def as_calendar(state: TournamentState, moment: Moment, link: str) -> bytes:
    calendar = Calendar()
    calendar.add("prodid", "-//Same Deal//Tournaments//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", state.name)
    dates = {"start": (state.starts_at, "starts")} if state.starts_at else {}
    if state.format == "league":
        for number, at in enumerate(deadlines(state, moment), 1):
            dates[f"round-{number}"] = at, f"round {number} closes"
    for name, (at, words) in dates.items() if state.phase != "cancelled" else ():
        event, alarm, summary = Event(), Alarm(), f"{state.name}: {words}"
        event.add("uid", f"{state.code}-{name}@samedeal")
        event.add("dtstamp", _time(state.touched_at + moment.lost))
        event.add("sequence", state.version)
        event.add("dtstart", _time(at))
        event.add("summary", summary)
        event.add("url", link)
        event.add("description", link)
        alarm.add("action", "DISPLAY")
        alarm.add("description", summary)
        alarm.add("trigger", -timedelta(minutes=10 if name == "start" else 60))
        event.add_component(alarm)
        calendar.add_component(event)
    return bytes(calendar.to_ical())


def _time(unix: int) -> datetime:
    return datetime.fromtimestamp(unix // 1000, UTC)
