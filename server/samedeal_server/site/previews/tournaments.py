"""The preview of a tournament, in each of its phases."""

from samedeal_protocol.events.tournaments import Standing, Tournament
from samedeal_protocol.games import MODES
from samedeal_protocol.names import isolated
from samedeal_server.site.previews.preview import ROWS, Poster, Preview, Row
from samedeal_server.site.previews.words import plural, roll, scoreline, utc
from samedeal_server.tournaments.rules.formats import SCORED


def preview_of(tournament: Tournament) -> Preview:
    players, game = len(tournament.standings), MODES[tournament.mode].title
    kind, field = f"{tournament.format.capitalize()} tournament", plural(players, "player")
    # Until a round has ended, everyone is level.
    ranked = tournament.phase == "over" or (tournament.phase == "running" and tournament.round > 1)
    rows = tuple(_row(tournament, row) for row in tournament.standings[:ROWS] if ranked)
    if tournament.phase == "lobby":
        start = (
            f"Starts {utc(tournament.starts_at)}" if tournament.starts_at else "Open for entries"
        )
        note = state = f"{start} · {field}"
    elif tournament.phase == "running" and tournament.duration and tournament.closes_at:
        note = state = f"Open to all until {utc(tournament.closes_at)} · {field}"
    elif tournament.phase == "running":
        note = state = f"Round {tournament.round} of {tournament.rounds} · {field}"
    elif tournament.phase == "over" and rows:
        winners = sum(row.rank == 1 for row in tournament.standings)
        note = f"Finished · {field}"
        state = f"Won by {roll(rows[:winners], winners)}" if winners else "Nobody won"
    else:
        note = state = "Called off"
    sentences = [f"{kind} at {game}", state, rows and scoreline(rows, players)]
    return Preview(
        isolated(tournament.name),
        " ".join(f"{sentence}." for sentence in sentences if sentence),
        Poster(
            f"Tournament · {game}",
            kind,
            note,
            tournament.name,
            rows=rows,
            others=players - len(rows),
        ),
        f"t/{tournament.tournament}",
    )


def _row(tournament: Tournament, standing: Standing) -> Row:
    if tournament.format in SCORED:
        points = MODES[tournament.mode].format_score(round(standing.points))
    else:
        points = f"{standing.points:g}"
    return Row(standing.player.name, standing.rank, points)
