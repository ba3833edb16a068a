"""Challenges and the daily deal as the client words them."""

from samedeal_cli.drawing import name_text
from samedeal_cli.running import plain
from samedeal_cli.times import local_time
from samedeal_cli.tui.words import UNLISTED, clock
from samedeal_protocol.events.challenges import Attempt, Challenge, ChallengeNews, DailyTry
from samedeal_protocol.games import mode_of

CLOSING_SOON = 24 * 3600 * 1000
SHARED_SQUARES = 10


def ordinal(number: int) -> str:
    last = 0 if 11 <= number % 100 <= 13 else number % 10
    return f"{number:,}" + {1: "st", 2: "nd", 3: "rd"}.get(last, "th")


def title(info: Challenge) -> str:
    if info.league:
        return f"{plain(info.league.name)}, round {info.league.round}"
    if info.day:
        return f"Daily deal {info.day}"
    return "Recorded run" if info.kind == "quick" else f"Challenge {info.challenge}"


def invitation(info: Challenge, me: str) -> str:
    """Who it is from, and the score to beat."""
    mode, by = mode_of(info.mode), info.by
    if by and by.id == me:
        rival = f" to {name_text(info.tally.players[1])}" if info.previous and info.tally else ""
        opening = f"Your challenge{rival}."
    elif by:
        opening = f"A challenge from {name_text(by)}."
    elif info.league:
        opening = f"Round {info.league.round} of a league, for its members."
    else:
        kinds = {"daily": "One deal for everyone.", "quick": "A deal of quick match."}
        opening = kinds.get(info.kind, "A challenge.")
    if info.mine or info.phase != "open":
        return opening
    if makers := next((row for row in info.standings if by and row.player.id == by.id), None):
        return f"{opening} Score to beat: {mode.format_score(makers.score)}."
    if best := next(iter(info.standings), None):
        score = mode.format_score(best.score)
        return f"{opening} Score to beat: {score}, by {name_text(best.player)}."
    return f"{opening} Nobody has set a score yet."


def terms(info: Challenge) -> str:
    return one_attempt(info.settings.time_limit)


def one_attempt(limit: float | None) -> str:
    if not limit:
        return "You have one attempt."
    return f"You have one attempt, of {clock(limit * 1000)}. The clock runs on if you leave."


def closing(info: Challenge) -> str:
    if info.phase == "open":
        return f"It closes {local_time(info.closes_at)}."
    closed = f"It closed {local_time(info.closes_at)}."
    return closed + " The last attempts are still in play." * (info.opens_at is not None)


def outcome(info: Challenge, mine: Attempt) -> str:
    """How an attempt did against the others. A race of one has no rank worth showing."""
    if mine.rank is None:
        why = UNLISTED.get(mine.unlisted or "")
        return f"You are not in the standings{f': {why}' if why else ''}."
    others, still_open = info.ranked > 1, info.phase == "open"
    if not others and not still_open:
        return "Nobody else has a score on this deal."
    if not others:
        later = {"link": " Send the link to a friend.", "quick": " Whoever comes next races you."}
        return "Nobody else has a score yet." + later.get(info.kind, "")
    joint = "joint " * (sum(row.rank == mine.rank for row in info.standings) > 1)
    when = " in this round" * (info.kind == "league") + " so far" * still_open
    place = f"You are {joint}{ordinal(mine.rank)} of {info.ranked:,}{when}."
    rival = info.against or next((r for r in info.standings if r.player.id != mine.player.id), None)
    return f"{_against(info, mine, rival)} {place}" if rival and rival.rank else place


def tally(info: Challenge) -> str:
    if not info.tally or not (any(info.tally.wins) or info.tally.draws):
        return ""
    (mine, theirs), drawn = info.tally.wins, info.tally.draws
    draws = f", and {drawn} drawn" if drawn else ""
    return f"Tally: you {mine}, {name_text(info.tally.players[1])} {theirs}{draws}."


def bot_score(info: Challenge) -> str:
    if info.bot_score is None:
        return ""
    return f"The hard bot scored {mode_of(info.mode).format_score(info.bot_score)}."


def streak(days: int) -> str:
    return f"Your streak is {days} day{'s' * (days != 1)}." if days else ""


def share_line(info: Challenge, mine: Attempt) -> str:
    """How far a game came, with nothing of its cards."""
    mode = mode_of(info.mode)
    span = mode.winning_score - mode.opening_score
    done = SHARED_SQUARES * (mine.score - mode.opening_score) // span if span else 0
    squares = "■" * done + "□" * (SHARED_SQUARES - done)
    place = f" · {ordinal(mine.rank)} of {info.ranked:,}" if mine.rank and info.ranked > 1 else ""
    score = mode.format_score(mine.score) + " with help" * mine.assisted
    return f"Same Deal {info.day} · {mode.title}\n{squares} {score}{place}"


def is_news(news: ChallengeNews, now: int) -> bool:
    unplayed = news.phase == "open" and not news.race
    return bool(news.new) or news.invited or (unplayed and news.closes_at - now < CLOSING_SOON)


def news_in_words(news: ChallengeNews, me: str, now: int) -> str:
    mode, by = mode_of(news.mode), news.by
    whose = "your" if by and by.id == me else f"{name_text(by)}'s" if by else "a"
    what = "your recorded run" if news.kind == "quick" else f"{whose} challenge"
    if news.league:
        what = f"{plain(news.league.name)}, round {news.league.round}"
        if news.phase == "open" and not news.race:
            return f"{what}: play by {local_time(news.closes_at)}"
    if news.invited and by:
        return f"{name_text(by)} challenges you back"
    if news.beaten_by and news.mine:
        best = news.beaten_by[0]
        scores = f"{mode.format_score(best.score)} to {mode.format_score(news.mine.score)}"
        more = f", and {news.new - 1} more played" if news.new > 1 else ""
        return f"{name_text(best.player)} beat you, {scores}{more}"
    if news.newest:
        more = f" and {news.new - 1} more" if news.new > 1 else ""
        return f"{name_text(news.newest[0].player)}{more} played {what}"
    if news.mine:
        return f"{_first_upper(what)}: {_played(news.mine, news.ranked, news.mode)}"
    if news.closes_at - now < CLOSING_SOON:
        minutes = max(1, (news.closes_at - now) // 60_000)
        left = f"{minutes // 60} h" if minutes >= 60 else f"{minutes} min"
        return f"{_first_upper(what)} closes in {left}"
    return f"{_first_upper(what)}: {'in play' if news.race else 'yours to play'}"


def try_in_words(daily: DailyTry) -> str:
    if daily.mine:
        return _played(daily.mine, daily.ranked, daily.mode)
    return "in play, and its clock runs" if daily.race else "not played"


def _played(mine: Attempt, ranked: int, mode: str) -> str:
    score = f"you scored {mode_of(mode).format_score(mine.score)}"
    if mine.rank is None:
        return f"{score}, unlisted"
    return f"{score}, {ordinal(mine.rank)} of {ranked:,}" if ranked > 1 else score


def _against(info: Challenge, mine: Attempt, rival: Attempt) -> str:
    name, score = name_text(rival.player), mode_of(info.mode).format_score
    if mine.rank == rival.rank:
        return f"You drew with {name}, on {score(mine.score)}."
    ahead = (mine.rank or 0) < (rival.rank or 0)
    first, second = (mine, rival) if ahead else (rival, mine)
    verdict = f"You beat {name}" if ahead else f"{name} beat you"
    if first.score != second.score:
        return f"{verdict}, {score(first.score)} to {score(second.score)}."
    if first.won == second.won and first.time < second.time:
        return f"{verdict}: level on {score(first.score)}, but sooner."
    return f"{verdict}, though level on {score(first.score)}."


def _first_upper(words: str) -> str:
    return words[:1].upper() + words[1:] if words.startswith(("your ", "a ")) else words
