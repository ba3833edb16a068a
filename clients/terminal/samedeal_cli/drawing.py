"""Boards as text, 27 cells wide and 16 high at most, so that two fit side by side."""

from itertools import zip_longest

from rich.text import Text

from samedeal_cli.running import plain
from samedeal_protocol.cards import FOGGED, RANKS, RED, SUIT_SYMBOLS, Card
from samedeal_protocol.events.players import Player
from samedeal_protocol.games import AcesUpView, VegasView, View

BLANK = Text("   ")
GAP = Text(" · ", "dim")


def name_text(player: Player, style: str = "") -> Text:
    """A name is never read as markup, and a bot's always says so."""
    return Text(plain(player.name) + (" (bot)" if player.bot else ""), style)


def face_of(card: Card) -> str:
    return f"{card[0].replace('T', '10')}{SUIT_SYMBOLS[card[1]]}"


def card_text(card: Card) -> Text:
    """Three cells wide."""
    if card == FOGGED:
        return Text(" ? ", "black on grey62")
    face = face_of(card).rjust(3)
    return Text(face, "bold red3 on grey93" if card in RED else "bold grey0 on grey93")


def back_text(count: int) -> Text:
    """A face-down pile, with how many cards it has."""
    return Text(f"{count:^3}", "grey93 on dodger_blue3") if count else GAP


def board_text(view: View) -> Text:
    rows = _aces_up(view) if isinstance(view, AcesUpView) else _vegas(view)
    return Text("\n").join(Text(" ").join(row) for row in rows)


def _aces_up(view: AcesUpView) -> list[list[Text]]:
    columns = [[card_text(card) for card in pile] or [GAP] for pile in view.columns]
    return _rows([[back_text(view.stock)], [], *columns])


def _vegas(view: VegasView) -> list[list[Text]]:
    waste = [*map(card_text, view.waste[-2:]), BLANK, BLANK][:2]
    homes = [card_text(RANKS[n - 1] + suit) if n else GAP for suit, n in view.foundations.items()]
    columns = [
        [back_text(column.down)] * bool(column.down or not column.up)
        + [card_text(card) for card in column.up]
        for column in view.columns
    ]
    passes = Text(f"pass {view.pass_} of {view.passes}", "dim")
    return [[back_text(view.stock), *waste, *homes], [passes], *_rows(columns)]


def _rows(columns: list[list[Text]]) -> list[list[Text]]:
    return [list(row) for row in zip_longest(*columns, fillvalue=BLANK)]
