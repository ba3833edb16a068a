"""One Vegas deal, PySolFC's Klondike 123456, in each form that is read."""

import json
from itertools import islice

PYSOL = """\
Talon: 6D QS 6S 4S QC TD KH 5D KS 7D 5H 7S 8D 2H 5S 9S JH JC 3H AD 4D 5C 7C QD
3C
<6H> KD
<AC> <8S> JD
<9C> <TC> <2S> TS
<2C> <6C> <TH> <4H> 9H
<2D> <KC> <9D> <AS> <QH> 3S
<3D> <4C> <8C> <JS> <AH> <7H> 8H
"""
MINIMAL_BOARD = """\
  A        B  C  D  E

  F  G  H  I  J  K  L
+3C 6H AC 9C 2C 2D 3D
   +KD 8S TC 6C KC 4C
      +JD 2S TH 9D 8C
         +TS 4H AS JS
            +9H QH AH
               +3S 7H
                  +8H

 6D QS 6S 4S QC TD KH
 5D KS 7D 5H 7S 8D 2H
 5S 9S JH JC 3H AD 4D
 5C 7C QD
"""
DECK = tuple(word for word in MINIMAL_BOARD.replace("+", "").split() if len(word) == 2)
STOCK, *COLUMNS = (
    [word.strip("<>") for word in line.split()] for line in PYSOL[len("Talon:") :].splitlines()
)


def in_lines(cards, sizes):
    left = iter(cards)
    return "\n".join(" ".join(islice(left, size)) for size in sizes)


def _solvitaire(columns, spell, **more):
    piles = [[spell(card).lower() for card in pile[:-1]] + [spell(pile[-1])] for pile in columns]
    return {"tableau piles": piles, "stock": [spell(card) for card in STOCK[::-1]], **more}


def _number(card):
    return "A23456789TJQK".index(card[0]) + 1


DIGITS = "".join(f"{_number(card):02}{'CDHS'.index(card[1]) + 1}" for card in DECK)
FORMS = {
    "flat": " ".join(DECK) + "  # 123456",
    "rows": in_lines(DECK, [7, 6, 5, 4, 3, 2, 1, 24]),
    "pysol": PYSOL,
    "pysol with tens": PYSOL.replace("T", "10").replace("10alon", "Talon").replace("\n", "\r\n"),
    "pysol on one line": PYSOL.replace("\n", " "),
    "pysol unmarked": PYSOL.replace("<", "").replace(">", ""),
    "pysol in a spreadsheet": PYSOL.replace(" ", ",").replace("\n", ",,\n"),
    "pysol from a chat": f"```text\n{PYSOL}```",
    "digits": DIGITS,
    "digits as printed": f"Deal: {DIGITS}",
    "minimal board": MINIMAL_BOARD,
    "minimal's whole output": (
        f"Deal: {DIGITS}\n\n{MINIMAL_BOARD}\nMoves: @@AH AD\n\n"
        "(Deal State: Solved Foundation: 52 Moves: 4 Rounds: 1 Took: 00:00:01)\nDone 00:00:01\n"
    ).replace("\n", "\r\n"),
    "digits wrapped": f"{DIGITS[:80]}\n{DIGITS[80:]}",
    "flat wrapped wide": in_lines(DECK, [40, 12]),
    "flat from a chat": f"`{' '.join(DECK)}`.",
    "solvitaire": json.dumps(
        _solvitaire(COLUMNS, lambda card: card.replace("T", "10"), waste="", foundations=[""] * 4),
        indent=4,
    ),
    "solvitaire tallest first": json.dumps(
        _solvitaire(COLUMNS[::-1], lambda card: f"{_number(card)}{card[1]}")
    ),
}
