"""The preview of a race, in each of its phases."""

from samedeal_protocol.games import MODES
from samedeal_protocol.names import isolated
from samedeal_server.races.rules.state import RaceState
from samedeal_server.site.previews.preview import ROWS, Poster, Preview, Row
from samedeal_server.site.previews.words import PITCH, plural, roll, scoreline


def preview_of(race: RaceState, now: int) -> Preview:
    if race.phase == "cancelled" or not race.entrants:
        preview = _cancelled(race)
    elif race.phase == "lobby":
        preview = _lobby(race)
    elif race.phase == "over":
        preview = _result(race, race.is_public(now))
    else:
        preview = _running(race)
    others = len(race.entrants) - len(preview.poster.rows)
    return preview._replace(subject=f"r/{race.code}", poster=preview.poster._replace(others=others))


def _cancelled(race: RaceState) -> Preview:
    poster = Poster(_kicker("Race", race), "This race was called off", "Start one of your own.")
    return Preview(poster.headline, f"{poster.note} {PITCH}", poster)


def _lobby(race: RaceState) -> Preview:
    host = race.entrant(race.host or "") or race.entrants[0]
    taken, seats = len(race.entrants), race.settings.seats
    room = f"{taken} of {plural(seats, 'seat')} taken." if taken < seats else "Every seat is taken."
    wanted = "a rematch" if race.previous else "a race"
    poster = Poster(
        _kicker("Race", race),
        f"You are invited to {wanted}",
        room,
        host.name,
        f"{{}} invites you to {wanted}",
    )
    title = f"{isolated(host.name)} invites you to {wanted} at {MODES[race.mode].title}"
    return Preview(title, f"Solitaire for everyone at once. {PITCH} {room}", poster)


def _running(race: RaceState) -> Preview:
    """It has no scores, since a chat keeps a preview for good and they change by the second."""
    rows = tuple(Row(entrant.name) for entrant in race.entrants[:ROWS])
    players, game = len(race.entrants), MODES[race.mode].title
    if players == 1:
        headline, verb = "A game is on", "is playing"
    else:
        headline, verb = f"{plural(players, 'player')}, one deal", "are racing at"
    poster = Poster(_kicker("Live", race), headline, "Watch it as it is played.", rows=rows)
    return Preview(f"{roll(rows, players)} {verb} {game}", f"Live solitaire. {poster.note}", poster)


def _result(race: RaceState, public: bool) -> Preview:
    mode, players = MODES[race.mode], len(race.entrants)
    ranked = sorted(
        (Row(e.name, r.rank, mode.format_score(r.score)) for e in race.entrants if (r := e.result)),
        key=lambda row: row.rank or 0,
    )
    best, winners = ranked[0], [row for row in ranked if row.rank == 1]
    name, kicker = isolated(best.name), _kicker("Result", race)
    note = "Watch the replay, or try the deal." if public else "The deal is still secret."
    if players == 1:
        poster = Poster(kicker, f"A score of {best.score}", note, best.name)
        poster = poster._replace(named_headline=f"{{}} scored {best.score}")
        return Preview(f"{name} scored {best.score} at {mode.title}", note, poster)
    if len(winners) > 1:
        title = f"{roll(winners, len(winners))} tie on {best.score} at {mode.title}"
        poster = Poster(kicker, "A dead heat", note)
    else:
        title = f"{name} wins with {best.score} at {mode.title}"
        poster = Poster(kicker, f"Won with {best.score}", note, best.name, "{} wins")
    poster = poster._replace(rows=tuple(ranked[:ROWS]))
    return Preview(title, f"{scoreline(ranked, players)}. {note}", poster)


def _kicker(state: str, race: RaceState) -> str:
    occasion = {"daily": "Daily deal", "challenge": "Challenge"}.get(race.kind, state)
    return f"{occasion} · {MODES[race.mode].title}"
