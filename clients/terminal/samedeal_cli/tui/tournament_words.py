"""Where the player stands in a tournament, and what its organiser has ruled."""

from samedeal_cli.running import plain
from samedeal_cli.tournament_cells import DOUBLES_FROM
from samedeal_protocol.events.races import Race
from samedeal_protocol.events.tournaments import Standing, Tournament
from samedeal_protocol.games import mode_of

OUT = {
    "absent": "You missed two races in a row. Press j to come back.",
    "withdrawn": "You have withdrawn.",
    "eliminated": "You are out.",
    "removed": "The organiser removed you from this tournament.",
}
AS_PLAYED = "Ratings follow the race as played."


def moved_entry(info: Tournament, player: str) -> Standing | None:
    """The player's entry, while another device holds it."""
    return next((row for row in info.standings if row.moved_from == player), None)


def is_removed(info: Tournament, player: str) -> bool:
    own = (row for row in info.standings if player in (row.player.id, row.moved_from))
    return player in (info.removed or ()) or any(row.status == "removed" for row in own)


def why_closed(info: Tournament) -> str:
    """Why somebody new cannot enter, if they cannot."""
    if info.phase != "lobby" and info.format == "knockout":
        return "a knockout takes nobody after its start"
    if info.phase != "lobby" and 0 < info.rounds <= info.round and not info.open:
        late = {"arena": "time is up", "league": "the last round has closed"}
        return late.get(info.format, "the last round has started")
    size = info.excerpt.total if info.excerpt else len(info.standings)
    return "every place is taken" if size >= info.settings.seats else ""


def own_place(info: Tournament, player: str) -> str:
    held = next((row for row in info.standings if row.player.id == player), None)
    row = held or moved_entry(info, player)
    if is_removed(info, player):
        return "The organiser declined your entry." if info.approval and not row else OUT["removed"]
    if info.phase in ("over", "cancelled"):
        return "You made no move, so you are not placed." if row and row.unplayed else ""
    if player in (info.applicants or ()):
        return "You have asked to enter, and are waiting for the organiser's approval."
    if row is None:
        return f"Entries are closed: {why}." if (why := why_closed(info)) else ""
    if held is None:
        return "Your entry was moved to another device. Press j to take it back."
    if row.status == "paused":
        idle = (row.form or "").endswith("n")
        return f"You {'made no move, so you ' * idle}are paused." + " Press j to play on." * bool(
            info.open
        )
    if row.status != "active":
        return OUT.get(row.status, "")
    if player in (info.byes or ()):
        return f"You {'had' if info.next_round_at else 'have'} a bye in round {info.round}."
    if info.format == "league":
        return _in_league(info, row)
    if info.format == "arena" and info.phase == "running":
        return _in_arena(info, row)
    return "Your races open by themselves."


def _in_league(info: Tournament, row: Standing) -> str:
    if info.phase == "lobby":
        return "You are in. Once it starts, you play each round when you like."
    if row.to_play:
        return f"Press p to play round {info.round}. Nothing starts until you do."
    return f"You have played round {info.round}." if info.open else ""


def _in_arena(info: Tournament, row: Standing) -> str:
    if not info.open:
        return "No more races are paired. Those in play still count."
    if info.held:
        return "The organiser has put the pairing on hold."
    streak = row.streak or 0
    double = f" {streak} wins in a row: it counts double." if streak >= DOUBLES_FROM else ""
    return f"Your next race opens by itself.{double}"


def ruled_verdict(race: Race, player: str | None) -> str:
    """What stands in place of a race's own verdict, if it has a ruling."""
    ruled = [(row, row.ruled.points) for row in race.players if row.ruled]
    if not ruled:
        return ""
    if ruled[0][1] is None:
        return "The organiser changed a score."
    winner = next((row for row, points in ruled if points == 1), None)
    if winner is None:
        return f"{'A draw' if ruled[0][1] else 'Both lose'}, by ruling."
    return (
        "You win, by ruling." if winner.id == player else f"{plain(winner.name)} wins, by ruling."
    )


def ruling_in_words(race: Race, player: str | None) -> str:
    """One ruling, the player's own before any other, since the result has little room."""
    ruled = [(row, row.ruled) for row in race.players if row.ruled]
    if not ruled:
        return ""
    row, ruling = min(ruled, key=lambda pair: pair[0].id != player)
    change = ""
    if ruling.score is not None:
        whose = "Your" if row.id == player else f"{plain(row.name)}'s"
        before, after = map(mode_of(race.mode).format_score, (row.score, ruling.score))
        change = f"{whose} {before} counts as {after}. "
    return f"{change}The organiser: “{plain(ruling.note)}” {AS_PLAYED}"
