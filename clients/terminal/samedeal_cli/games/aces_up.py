"""Aces Up in the terminal."""

from rich.text import Text

from samedeal_cli.drawing import GAP, as_rows, back_text, card_text
from samedeal_cli.games.felt import LABEL, PITCH, TARGET, Felt
from samedeal_cli.games.hand import DISCARD, STOCK, Hand, Spot, carries_from
from samedeal_cli.games.terminal_game import TerminalGame
from samedeal_protocol.games import AcesUpView, Move


class AcesUpInTerminal(TerminalGame[AcesUpView]):
    help = """\
Aces Up: a card goes if a higher one of its suit shows. Aces are high.
  1-4      discard that top card, or else move it to a gap
           (choose the gap first to move one that could be discarded)
  space    deal four more"""
    prompt = "1-4 or a click discards a card, or moves it to a gap. Space deals."

    def rows(self) -> list[list[Text]]:
        columns = [[card_text(card) for card in pile] or [GAP] for pile in self.view.columns]
        return as_rows([[back_text(self.view.stock)], [], *columns])

    def lay_out(self, felt: Felt) -> None:
        felt.label(1, 1, STOCK, "space")
        felt.back(1, 2, Spot(STOCK), self.view.stock, "")
        for number, pile in enumerate(self.view.columns):
            felt.column(13 + number * PITCH, 1, number + 1, 0, pile)
        felt.write(49, 1, " out ", TARGET if DISCARD in felt.marks.targets else LABEL)
        felt.back(49, 2, Spot(DISCARD), self.board.score, "")

    def press(self, hand: Hand, spot: Spot) -> Move | None:
        """A column's top is discarded if it can be. Choosing a gap first moves it there instead."""
        gap = hand.put_down()
        if spot.place == STOCK:
            return "d"
        if spot.place == DISCARD:
            return None
        if not self.view.columns[int(spot.place[1:]) - 1]:
            hand.held = None if gap and gap.place == spot.place else spot
            return None
        top = Spot(spot.place, 1)
        if gap:
            return self.drop(top, gap)
        return next(iter(carries_from(self.board, top)), f"x{spot.place[1:]}")
