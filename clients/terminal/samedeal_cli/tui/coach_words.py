"""A finished game in words: the coach's mistakes, and what the solver adds to them."""

from samedeal_cli.games.hand import DISCARD, HOME, WASTE, carry_of
from samedeal_cli.tui.words import move_in_words
from samedeal_protocol.cards import RANKS, SUIT_SYMBOLS, Card
from samedeal_protocol.events.races import Race
from samedeal_protocol.events.solving import Analysis, Lesson, Mistake
from samedeal_protocol.games import AcesUpView, AnyView, Mode, Move, VegasView, mode_of


def lesson_in_words(lesson: Lesson, mode: Mode) -> str:
    if not lesson.judged:
        return "You made no move, so there is nothing to judge."
    count, cost = len(lesson.faulted), _amount(lesson.given_away, mode)
    mistakes = f"{count} clear mistake{'s' * (count > 1)} cost about {cost}."
    luck = f"Luck {'cost' if lesson.luck < 0 else 'gave'} you {_amount(abs(lesson.luck), mode)}."
    return f"{mistakes if count else 'No clear mistake.'} {luck}"


def mistake_in_words(mistake: Mistake, mode: Mode) -> str:
    played, better = (_move(move, mistake.board) for move in (mistake.played, mistake.better))
    return f"Move {mistake.seq}: {better}, not {played} ({_amount(mistake.loss, mode)})"


def review_in_words(analysis: Analysis, race: Race, player: str, lesson: Lesson | None) -> str:
    """The solver sees every card, so only the coach may call a move a mistake."""
    review = next((review for review in analysis.players if review.id == player), None)
    if review and review.outcome == "won":
        return ""
    if review and review.outcome == "still_winnable" and review.winnable_until:
        return "A winning line was still open at the end."
    if review and review.outcome == "lost" and (seq := review.lost_at):
        if not (lesson and (race.given or 0) < seq < (lesson.unjudged_from or seq + 1)):
            return f"No win was left after move {seq}."
        cause = "a mistake" if seq in lesson.faulted else "bad luck"
        return f"The win went at move {seq}: {cause}."
    if analysis.winnable:
        return "This deal could be won."
    verdict = "No win was found" if analysis.winnable is None else "This deal had no win"
    return f"{verdict}. The best score found is {mode_of(race.mode).format_score(analysis.best)}."


def _amount(amount: float, mode: Mode) -> str:
    if mode.dollars:
        return mode.format_score(int(amount + 0.5))
    return f"{amount:g} card{'s' * (amount != 1)}"


def _move(move: Move, view: AnyView) -> str:
    if not (carry := carry_of(move)):
        draw = "deal" if isinstance(view, AcesUpView) else "draw"
        return {"d": draw, "finish": "cash in"}.get(move) or move_in_words(move)
    if not (card := _card_at(view, carry.source, carry.cards)):
        return move_in_words(move)
    name = card[0].replace("T", "10") + SUIT_SYMBOLS[card[1]]
    return {DISCARD: f"discard {name}", HOME: f"{name} home"}.get(
        carry.target, f"{name} to column {carry.target[1:]}"
    )


def _card_at(view: AnyView, place: str, depth: int) -> Card | None:
    """None in a game that is newer than this client."""
    if isinstance(view, AcesUpView):
        return view.columns[int(place[1:]) - 1][-depth]
    if not isinstance(view, VegasView):
        return None
    if place[0] == HOME:
        return RANKS[view.foundations[place[1]] - 1] + place[1]
    return view.waste[-1] if place == WASTE else view.columns[int(place[1:]) - 1].up[-depth]
