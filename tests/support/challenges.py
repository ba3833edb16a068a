"""Making and playing challenges."""

from samedeal_protocol.events.players import Player
from samedeal_server.challenges.rules.attempts import Finish, Run
from samedeal_server.challenges.store import challenges
from samedeal_server.players import store as players
from samedeal_server.players.rules import new_id
from samedeal_server.store.commit import Commit
from tests.support.wire import eventually


async def challenge_by(maker, **fields):
    fields = {"mode": "aces-up", "deal": "any", "countdown": 0, **fields}
    return (await maker.ok("create_challenge", **fields))["challenge"]


async def play_to(player, race, score):
    """Aces Up, with at least one move. It is over, and so counted, on return."""
    await player.play(race, "d")
    await player.score(race, score)
    await player.play(race, "finish")
    await player.over(race)
    return race


async def attempt(player, code, score=0):
    return await play_to(player, (await player.ok("play_challenge", challenge=code))["race"], score)


async def seen_by(reader, code, **fields):
    return await reader.ok("watch_challenge", challenge=code, **fields)


async def once_public(reader, code):
    await seen_by(reader, code)
    return await reader.wait("challenge", challenge=code, opens_at=None)


async def timer_gone(node, code):
    async def gone():
        return await node.node.app.store.call("ZSCORE", "sd:due", f"challenge:{code}") is None

    await eventually(gone)


def scores(picture):
    return [(row["player"]["name"], row["score"]) for row in picture["standings"]]


async def crowd(store, code, count):
    """So many more finished attempts. `Player 0` is the best, and no two are level."""
    for start in range(0, count, 500):
        commit, finishes = Commit(), []
        for number in range(start, min(start + 500, count)):
            player = Player(id=new_id(), name=f"Player {number}")
            players.create(commit, player, 0, 3_600_000)
            score = 48 - number * 48 // count
            run = Run(
                race="222222",
                score=score,
                time=10**8 + number,
                won=False,
                moved=True,
                assisted=False,
            )
            finishes.append(Finish(player.id, run, [(n * 2345, n) for n in range(score + 1)]))
        challenges.finish(commit, code, finishes, await store.now())
        assert await store.commit(commit)
