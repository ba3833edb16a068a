"""An event as a few lines for people, in which what a player wrote is kept apart from the rest."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from samedeal_protocol.games import MODES
from samedeal_server.tournaments.rules.formats import SCORED
from samedeal_server.webhooks.rules.events import Data

NAMED = 5


class Chosen(NamedTuple):
    """A name or a title."""

    text: str


Sentence: TypeAlias = list[str | Chosen]


def sentences(event: str, data: Data) -> list[Sentence]:
    if event == "test":
        return [["This is a test from Same Deal."]]
    return list(_race(event, data) if event.startswith("race.") else _tournament(event, data))


def _race(event: str, race: Data) -> Iterator[Sentence]:
    mode, players = MODES[race["mode"]], race["players"][:NAMED]
    what = f"A {'game' if race['entrants'] == 1 else 'race'} of {mode.title}"
    if event == "race.started":
        names = [part for player in players for part in (", ", Chosen(player["name"]))][1:]
        more = race["entrants"] - len(players)
        yield [f"{what} has started: ", *names, f" and {more} more." if more else "."]
        return
    yield [f"{what} has ended."]
    for player in players:
        score = mode.format_score(player["score"])
        yield _place(player["rank"], player["name"], score + " (held)" * ("held" in player))
    yield from _others(race["entrants"] - len(players))


def _tournament(event: str, data: Data) -> Iterator[Sentence]:
    title, mode, field = Chosen(data["name"]), MODES[data["mode"]], data["players"]
    round = f"Round {data['round']} of {data['rounds']} in "
    match event:
        case "tournament.started":
            players = f"{field} player{'s' * (field != 1)}"
            yield [title, f" has started: {data['format'].capitalize()}, {mode.title}, {players}."]
        case "round.started":
            yield [round, title, " has started."]
        case "round.ended":
            yield [round, title, " has ended. The standings:"]
        case _ if data["phase"] == "cancelled":
            yield [title, " has been called off."]
            return
        case _:
            yield [title, f" has ended{' early' * data['ended_early']}."]
    if rows := data.get("standings", [])[:NAMED]:
        for row in rows:
            if row.get("unplayed"):
                # Their rank is only there to keep them off the podium.
                yield [Chosen(row["player"]["name"]), " did not play"]
                continue
            scored, points = data["format"] in SCORED, row["points"]
            shown = mode.format_score(int(points)) if scored else f"{points:g}"
            yield _place(row["rank"], row["player"]["name"], shown)
        yield from _others(field - len(rows))


def _place(rank: int, name: str, points: str) -> Sentence:
    """Not "1.", which a chat would take for a list, and renumber a tie."""
    ending = "th" if 10 < rank % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(rank % 10, "th")
    return [f"{rank}{ending} ", Chosen(name), f": {points}"]


def _others(count: int) -> list[Sentence]:
    return [[f"and {count} more"]] if count else []
