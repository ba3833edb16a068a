"""Playing for the leaderboards, and filling them."""

from samedeal_protocol.events.players import Player
from samedeal_protocol.settings import Choices
from samedeal_server.deals.rules import Deal
from samedeal_server.ladder.rules.leaderboards import LeaderboardId
from samedeal_server.ladder.store import leaderboards
from samedeal_server.players import store as players
from samedeal_server.players.rules import new_id
from samedeal_server.races.rules import phases
from samedeal_server.races.rules.state import Entrant, RaceState
from samedeal_server.store.commit import Commit

SEED = "ladder 0"
PAYS = ("t6>f",)
"""The Vegas moves that take one card of that deal home."""


def store_of(node):
    return node.node.app.store


async def values(reader, board, mode="aces-up", **fields):
    """Each listed player's value, by id."""
    page = await reader.ok("leaderboard", board=board, mode=mode, limit=100, **fields)
    return {row["player"]["id"]: row["value"] for row in page["rows"]}


async def dealt(node, *wires, mode="aces-up", seed=SEED, settings=None, **state):
    """A running race on a deal that the test knows and the server takes for its own."""
    chosen = Choices(**{"countdown": 0, "deal": "any", **(settings or {})}).settings(
        mode, len(wires)
    )

    def build(code, now):
        race = RaceState(
            code=code,
            mode=mode,
            settings=chosen,
            deal=Deal.from_seed(seed, "server"),
            entrants=tuple(Entrant.of(Player(**w.welcome["player"]), ready=True) for w in wires),
            host=None,
            touched_at=now,
            **state,
        )
        return phases.begin_countdown(race, now)

    code = (await node.node.app.races.writer.create(build)).code
    for wire in wires:
        await wire.ok("join", race=code)
    return code


async def play_out(race, scores):
    """Aces Up: each player reaches their score and finishes. Gives the race once it is over."""
    for player, score in scores.items():
        await player.score(race, score)
        await player.play(race, "finish")
    return await player.over(race)


async def listed(node, board: LeaderboardId, merits, names=None):
    """The ids of new players who stand on a board with these merits."""
    commit, ids = Commit(), [new_id() for _ in merits]
    for number, id in enumerate(ids):
        name = names[number] if names else f"Player {number}"
        players.create(commit, Player(id=id, name=name), 0, 3_600_000)
    leaderboards.put(commit, [board], dict(zip(ids, merits, strict=True)))
    assert await store_of(node).commit(commit)
    return ids


async def put(node, board: LeaderboardId, merits):
    commit = Commit()
    leaderboards.put(commit, [board], merits)
    assert await store_of(node).commit(commit)
