"""The preview of a challenge: who it is from and the score to beat, and later who won."""

from samedeal_protocol.events.challenges import Challenge
from samedeal_protocol.games import MODES
from samedeal_protocol.names import isolated
from samedeal_server.site.previews.preview import ROWS, Poster, Preview, Row
from samedeal_server.site.previews.words import roll, scoreline, utc


def preview_of(challenge: Challenge) -> Preview:
    mode = MODES[challenge.mode]
    rows = tuple(
        Row(attempt.player.name, attempt.rank, mode.format_score(attempt.score))
        for attempt in challenge.standings[:ROWS]
    )
    kicker = f"{'Daily deal' if challenge.day else 'Challenge'} · {mode.title}"
    if challenge.phase == "open":
        title, poster = _open(challenge, kicker)
        description = f"The same solitaire deal for everyone, and no sign-up. {poster.note}"
    else:
        title, poster = _closed(challenge, kicker, rows)
        description = poster.note
    # One row alone would only repeat the headline.
    if len(rows) > 1:
        poster = poster._replace(rows=rows, others=challenge.ranked - len(rows))
        description = f"{scoreline(rows, challenge.ranked)}. {description}"
    day = f", the daily deal of {challenge.day}" if challenge.day else ""
    return Preview(f"{title} at {mode.title}{day}", description, poster, f"c/{challenge.challenge}")


def _open(challenge: Challenge, kicker: str) -> tuple[str, Poster]:
    by, standings = challenge.by, challenge.standings
    makers = [attempt for attempt in standings if by and attempt.player.id == by.id]
    marks = [MODES[challenge.mode].format_score(a.score) for a in makers or standings[:1]]
    headline = f"Can you beat {marks[0]}" if marks else "Be the first to set a score"
    note = f"One try, until {utc(challenge.closes_at)}."
    poster = Poster(kicker, f"{headline}?" if marks else headline, note)
    if by is None:
        return f"Beat {marks[0]}" if marks else headline, poster
    dare = f"{{}} challenges you to beat {marks[0]}" if marks else "{} challenges you"
    return dare.format(isolated(by.name)), poster._replace(name=by.name, named_headline=dare)


def _closed(challenge: Challenge, kicker: str, rows: tuple[Row, ...]) -> tuple[str, Poster]:
    settled = challenge.opens_at is None
    note = "It has closed. See the replays." if settled else "The last games are being played."
    if not rows:
        poster = Poster(kicker, "This challenge has closed", "Start one of your own.")
        return "A closed challenge", poster
    best, level = rows[0], sum(attempt.rank == 1 for attempt in challenge.standings)
    if level > 1:
        return f"{roll(rows[:level], level)} tie on {best.score}", Poster(
            kicker, "A dead heat", note
        )
    verb = "wins" if settled else "leads"
    poster = Poster(
        kicker, f"The best is {best.score}", note, best.name, f"{{}} {verb} with {best.score}"
    )
    whose = f"{isolated(challenge.by.name)}’s challenge " if challenge.by else ""
    if challenge.by == challenge.standings[0].player:
        whose = "their own challenge "
    return f"{isolated(best.name)} {verb} {whose}with {best.score}", poster
