"""Small things as the client words them."""

from samedeal_cli.games.hand import DISCARD, HOME, WASTE, carry_of
from samedeal_cli.running import plain
from samedeal_protocol.events.races import Offer, Race, Racer
from samedeal_protocol.events.solving import Hint
from samedeal_protocol.games import Mode, Move, mode_of

CAPS = "each day, three count against any one rival, and five against new guests"
UNRATED = {
    "rematch": "A rematch is not rated.",
    "casual": "Not rated: only quick matches and tournaments are.",
    "known_deal": "Not rated: the deal could have been known.",
    "field": "Not rated: only a race of two is.",
    "bot": "Not rated: a bot took part.",
    "ineligible": "Not rated: one of the players cannot be listed.",
    "overlap": "Not rated: a player was still in another rated race.",
    "no_move": "Not rated: both players have to make a move.",
    "assisted": "Not rated: first place went to a game that is marked assisted.",
    "held": "Not rated yet: a very quick game waits for a moderator's check.",
    "struck": "Not rated: a moderator took a result out.",
    "capped": f"Not rated: {CAPS}.",
}
UNLISTED = {
    "no_move": "you made no move",
    "known_deal": "the deal was chosen or replayed, so it could have been known",
    "bot": "bots are not listed",
    "ineligible": "your account is not listed",
    "hint": "you took a hint",
    "peek": "you undid a move that showed a new card",
    "recorded": "a race of recorded runs counts on none",
    "held": "a game this quick waits for a moderator's check first",
    "struck": "a moderator took it out",
    "moved_entry": "your entry moved to this device in mid-game",
}


def clock(milliseconds: float) -> str:
    minutes, seconds = divmod(max(0, int(milliseconds // 1000)), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:] + ("" if not words or words[-1] in ".?!…" else ".")


def offer_in_words(offer: Offer) -> str:
    """What became of an offer of a rematch. Nothing, if it stands and nobody has refused."""
    by = plain(offer.by.name)
    if offer.declined:
        return f"{', '.join(plain(player.name) for player in offer.declined)} declined the rematch."
    return {
        "open": "",
        "started": "",
        "withdrawn": f"{by} withdrew the offer of a rematch.",
        "gone": f"{by} went offline, so the offer of a rematch lapsed.",
        "elsewhere": f"{by} started something else, so the offer of a rematch lapsed.",
    }.get(offer.state, "The offer of a rematch lapsed.")


def uncounted_in_words(race: Race, me: Racer) -> str:
    """Why the race changed no rating, and this player's game no leaderboard."""
    if race.given is not None:
        return "This game began from the coach's position, and counts for nothing."
    mode, reasons = mode_of(race.mode), []
    capped = me.capped or []
    if unrated := race.unrated or ("capped" if "rating" in capped else None):
        reasons.append(UNRATED.get(unrated, "Not rated."))
    if "wins" in capped and not me.unlisted:
        reasons.append("Not on Wins either." if unrated == "capped" else f"Not on Wins: {CAPS}.")
    easier = race.settings.deal == "playable"
    if easier and not me.unlisted:
        reasons.append(f"Not on Best{' or Bankroll' * mode.dollars}: playable deals are easier.")
    elif me.off_best and not me.unlisted:
        shared = "your rival is new here" if race.kind == "quick" else "others had this deal too"
        reasons.append(f"Not on Best: {shared}.")
    if me.unlisted:
        why = UNLISTED.get(me.unlisted)
        reasons.append(f"Your score is not on the leaderboards{f': {why}' if why else ''}.")
        staked = mode.dollars and race.source == "server" and not (me.bot or easier)
        if staked and me.unlisted not in ("ineligible", "recorded"):
            reasons.append(f"Its {_stake(mode)} still counts on Bankroll.")
    return " ".join(reasons)


def cost_of_help(race: Race, deed: str) -> str:
    mode = mode_of(race.mode)
    cost = "you off today's board" if race.kind == "daily" else "this game off the leaderboards"
    stake = f" Its {_stake(mode)} stake stays on Bankroll, and it wins nothing back there."
    staked = mode.dollars and race.settings.deal != "playable"
    return f"{deed} takes {cost}.{stake if staked else ''}"


def move_in_words(move: Move) -> str:
    if not (carry := carry_of(move)):
        return {"d": "draw from the stock", "r": "turn the waste over"}.get(move, move)
    if carry.target == DISCARD:
        return f"discard from {_place(carry.source)}"
    cards = f"{carry.cards} cards from " if carry.cards > 1 else ""
    return f"{cards}{_place(carry.source)} to {_place(carry.target)}"


def hint_in_words(hint: Hint, mode: Mode) -> str:
    if hint.move is None:
        return "No line was found that beats this score."
    reach = f"reaches {mode.format_score(hint.best)}"
    outlook = {True: "this can be won", False: f"no win is left; this {reach}", None: reach}
    return f"Hint: {move_in_words(hint.move)} ({outlook[hint.winning]})."


def _stake(mode: Mode) -> str:
    return mode.format_score(-mode.opening_score)


def _place(place: str) -> str:
    return {WASTE: "the waste", HOME: "the foundation"}.get(place[0], f"column {place[1:]}")
