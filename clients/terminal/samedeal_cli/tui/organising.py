"""The organiser's dialogs: a new tournament, its applicants, and running it again."""

from typing import get_args

from samedeal import Tournament
from samedeal.options import TournamentOptions
from samedeal_cli.drawing import name_text
from samedeal_cli.running import plain
from samedeal_cli.times import UNITS, length_in_words
from samedeal_cli.tournament import ARENA_PAUSE
from samedeal_cli.tui.dialogs import Ask, Confirm, Dialog, Pick
from samedeal_cli.tui.page import Page
from samedeal_protocol.events.tournaments import FormatName

ABOUT = {
    "series": "Everyone in one race, round after round",
    "swiss": "Pairs with like points",
    "knockout": "A bracket",
    "league": "Each plays a round when they can",
    "arena": "Drop in and out, for a fixed time",
}
ROUND_LENGTHS = [UNITS["h"], *(days * UNITS["d"] for days in (1, 3, 7))]
DURATIONS = [minutes * UNITS["min"] for minutes in (15, 30, 60, 120)]
SEASONS: list[tuple[str, TournamentOptions]] = [
    ("5 rounds, which all count", {"rounds": 5}),
    ("5 rounds, less each player's worst", {"rounds": 5, "drop": 1}),
    ("10 rounds, less each player's two worst", {"rounds": 10, "drop": 2}),
]
REPEATS: list[tuple[str, TournamentOptions]] = [
    ("A new season follows by itself", {"repeat": True}),
    ("It ends", {"repeat": False}),
]
ENTRIES: list[tuple[str, TournamentOptions]] = [
    ("Anyone with the link", {"approval": False}),
    ("Those whom I approve", {"approval": True}),
]
QUESTIONS: dict[str, dict[str, list[tuple[str, TournamentOptions]]]] = {
    "league": {
        "How long is a round open?": [
            (length_in_words(length), {"round_length": length}) for length in ROUND_LENGTHS
        ],
        "How long is a season?": SEASONS,
        "And after it?": REPEATS,
        "Who may enter?": ENTRIES,
    },
    "arena": {
        "How long does it last?": [
            (length_in_words(length), {"duration": length, "pause": ARENA_PAUSE})
            for length in DURATIONS
        ]
    },
}


async def organise(page: Page) -> None:
    ask, navigator = page.app.push_screen_wait, page.navigator
    formats: list[tuple[str, FormatName]] = [
        (f"{format.title():<10}{ABOUT.get(format, '')}", format) for format in get_args(FormatName)
    ]
    name = await ask(Ask("Name the tournament"))
    if not (name and (format := await ask(Pick("Which format?", formats)))):
        return
    options = TournamentOptions(deal=navigator.options.get("deal", "winnable"))
    for question, choices in QUESTIONS.get(format, {}).items():
        if not (chosen := await ask(Pick(question, choices))):
            return
        options.update(chosen)
    await _open(page, await page.client.create_tournament(name, format, navigator.mode, **options))


async def run_again(page: Page, finished: Tournament) -> None:
    question = "Open a lobby with the same settings?"
    if page.client.player.id not in finished.info.organisers:
        question += " It is a copy of your own, which you organise."
    if await page.app.push_screen_wait(Confirm(question, "Run it again")):
        await _open(page, await finished.run_again())


async def answer_applicants(page: Page, tournament: Tournament) -> None:
    ask = page.app.push_screen_wait
    while waiting := await tournament.applicants():
        choices = [(plain(f"{name_text(p)} · {p.id[-6:]}"), p) for p in waiting]
        if not (player := await ask(Pick("Who waits to be let in", choices))):
            return
        answers = [("Let them in", True), ("Decline, for good", False)]
        if (admit := await ask(Pick(str(name_text(player)), answers))) is not None:
            await tournament.decide_entry(player.id, admit=admit)


async def _open(page: Page, made: Tournament) -> None:
    if made.recovery_key:
        keep = "Write down this recovery key. It makes you the organiser on another device, "
        keep += f"and is shown only now.\n\n{plain(made.recovery_key)}"
        await page.app.push_screen_wait(Dialog(keep))
    await page.navigator.attend(made.code)
