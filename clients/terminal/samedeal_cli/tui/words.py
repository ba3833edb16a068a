"""Small things as the client words them."""

from samedeal_cli.games.hand import DISCARD, HOME, WASTE, carry_of
from samedeal_cli.running import plain
from samedeal_protocol.events.races import Offer
from samedeal_protocol.events.solving import Analysis, Hint
from samedeal_protocol.games import Mode, Move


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


def review_in_words(analysis: Analysis, player: str, mode: Mode) -> str:
    review = next((review for review in analysis.players if review.id == player), None)
    if review and review.outcome == "won":
        return ""
    if review and review.outcome == "still_winnable":
        return "A win was still in reach when you stopped."
    if review and review.outcome == "lost" and review.played and review.better:
        played, better = move_in_words(review.played), move_in_words(review.better)
        return f"Move {review.lost_at} ({played}) gave the win away. Better: {better}."
    if analysis.winnable:
        return "This deal could be won."
    verdict = "No win was found" if analysis.winnable is None else "This deal had no win"
    return f"{verdict}. The best score found is {mode.format_score(analysis.best)}."


def _place(place: str) -> str:
    return {WASTE: "the waste", HOME: "the foundation"}.get(place[0], f"column {place[1:]}")
