"""Names and cards as text."""

from itertools import zip_longest

from rich.text import Text

from samedeal_cli.running import plain
from samedeal_protocol.cards import FOGGED, RED, SUIT_SYMBOLS, Card
from samedeal_protocol.events.players import Player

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


def as_rows(columns: list[list[Text]]) -> list[list[Text]]:
    return [list(row) for row in zip_longest(*columns, fillvalue=BLANK)]
