"""Vegas in the terminal."""

from rich.text import Text

from samedeal_cli.drawing import BLANK, GAP, as_rows, back_text, card_text
from samedeal_cli.games.felt import OUTLINE, PITCH, Felt
from samedeal_cli.games.hand import HOME, STOCK, WASTE, Hand, Spot, carries_from
from samedeal_cli.games.terminal_game import TerminalGame
from samedeal_protocol.cards import RANKS, SUIT_SYMBOLS
from samedeal_protocol.games import Move, VegasView


class VegasInTerminal(TerminalGame[VegasView]):
    help = """\
Vegas: a deal costs $52 and each card home pays $5, in pretend dollars.
  1-7 w f  pick up from a column, the waste or home, then put down
           (the same key twice sends it home, or to a column that fits)
  space    draw, or turn the waste over
  a        send home every card that can go"""
    prompt = "Pick up with 1-7 or w, put down with 1-7 or f. Or click, or drag. Space draws."
    has_home = moves_runs = True

    @property
    def as_good_as_won(self) -> bool:
        """With nothing face down or buried in the waste, the lowest card left is always on top."""
        view = self.view
        return not (view.stock or view.waste_size > 1 or any(c.down for c in view.columns))

    def rows(self) -> list[list[Text]]:
        view = self.view
        waste = [*map(card_text, view.waste[-2:]), BLANK, BLANK][:2]
        homes = [card_text(RANKS[n - 1] + s) if n else GAP for s, n in view.foundations.items()]
        columns = [
            [back_text(column.down)] * bool(column.down or not column.up)
            + [card_text(card) for card in column.up]
            for column in view.columns
        ]
        passes = Text(f"pass {view.pass_} of {view.passes}", "dim")
        return [[back_text(view.stock), *waste, *homes], [passes], *as_rows(columns)]

    def lay_out(self, felt: Felt) -> None:
        view = self.view
        again = view.waste_size and view.pass_ < view.passes
        felt.label(1, 0, STOCK, "space")
        felt.back(1, 1, Spot(STOCK), view.stock, "↻" if again else "×")
        felt.label(9, 0, WASTE, "w")
        felt.write(16, 0, f"pass {view.pass_}/{view.passes}", OUTLINE)
        felt.gap(9, 1, Spot(WASTE), "")
        for index, card in enumerate(view.waste):
            felt.card(9 + 4 * index, 1, Spot(WASTE, 1), card, index == len(view.waste) - 1)
        felt.label(25, 0, HOME, "f")
        for index, (suit, height) in enumerate(view.foundations.items()):
            x, spot = 25 + index * PITCH, Spot(HOME + suit, 1)
            if height:
                felt.card(x, 1, spot, RANKS[height - 1] + suit, True)
            else:
                felt.gap(x, 1, spot, SUIT_SYMBOLS[suit])
        for number, column in enumerate(view.columns):
            felt.column(1 + number * PITCH, 4, number + 1, column.down, column.up)

    def press(self, hand: Hand, spot: Spot) -> Move | None:
        """A move is always two keys, so that the second is never a surprise."""
        held = hand.put_down()
        if spot.place == STOCK:
            return "r" if "r" in self.board.legal else "d"
        if held and held.place == spot.place:
            return next(iter(carries_from(self.board, held)), None)
        if held and spot.place != WASTE:
            return self.drop(held, spot)
        hand.held = spot
        return None

    def click(self, hand: Hand, spot: Spot) -> Move | None:
        """A card that can go home, or to one column only, goes at once."""
        if spot.place == STOCK:
            return self.press(hand, spot)
        held = hand.put_down()
        if held and (move := self.drop(held, spot)) in self.board.legal:
            return move
        carries = carries_from(self.board, spot)
        if held == spot or not carries:
            return None
        move, first = next(iter(carries.items()))
        to_gaps = all(
            carry.target != HOME and not self.view.columns[int(carry.target[1:]) - 1].up
            for carry in carries.values()
        )
        if spot.place[0] != HOME and (first.target == HOME or len(carries) == 1 or to_gaps):
            return move
        hand.held = spot
        return None
