"""The line under a race, which says what happens next."""

from samedeal import Race
from samedeal_cli.games import game_of
from samedeal_cli.tui.table import Table
from samedeal_cli.tui.words import clock, offer_in_words
from samedeal_protocol.allowances import MOST_SKIPPED_BOTS

IDLE_WARNING, ANSWER_WITHIN = 15_000, 2000


def prompt(race: Race, table: Table, me: str, now: int) -> str:
    board = race.board
    if table.sent_at and now - table.sent_at > ANSWER_WITHIN:
        return "The server is slow to answer. Your move is kept."
    if table.too_late and not race.info.rematch:
        return "Your last move came too late to count."
    if race.info.offer and (words := offer_in_words(race.info.offer)):
        return words
    if me in (race.info.removed or ()):
        return "The host removed you from this race."
    if race.info.rematch:
        return f"A rematch is on offer. Press r to {'accept' if race.me else 'watch'} it."
    if race.ended and race.info.tournament:
        return "Escape goes to the standings. Any next race opens by itself." if race.me else ""
    if race.info.phase == "running" and race.idle_at and race.idle_at - now < IDLE_WARNING:
        return f"The race ends in {clock(race.idle_at - now)} unless somebody moves."
    if can_skip(race):
        return "You have stopped. Only bots play on: press s to skip to the result."
    if not (board and race.playing):
        return "You have stopped. The others play on." if board and not race.ended else ""
    if board.stuck:
        return "No progress is possible from here. Press c to cash in."
    if game_of(board).as_good_as_won:
        return "This game is as good as won. Press a to send every card home."
    return game_of(board).prompt


def can_skip(race: Race) -> bool:
    """Whether this player has stopped, and only a few house bots have not."""
    info = race.info
    if info.phase != "running" or not race.me or info.tournament or info.excerpt:
        return False
    playing = [p for p in info.players if race.scores[p.id].status == "playing"]
    return 0 < len(playing) <= MOST_SKIPPED_BOTS and all(p.strength for p in playing)
