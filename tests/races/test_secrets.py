"""Over random races, no message to any kind of viewer holds what the rules keep from them.

What each player has seen is taken from their own boards on the wire, not from the server.
"""

import json
from random import Random

import pytest

from samedeal_protocol.games import MODES
from samedeal_server.players.rules import digest
from tests.support.positions import eager_move
from tests.support.wire import cards_in

PRYING = (
    *("join", "watch", "record", "progress", "frames", "replay", "rematch"),
    *("hint", "analysis", "coach"),
)
STEPS = 60


class Audit:
    def __init__(self, watch, seed, players):
        self.watch, self.seed = watch, seed
        self.seen = {player.id: set() for player in players}
        self.playing = set(self.seen)
        self.read = {}
        self.rival_boards = self.fogged = 0

    def note(self, board):
        self.seen[board["player"]] |= cards_in(board)
        if board["status"] != "playing":
            self.playing.discard(board["player"])

    def check(self, viewer, caster=False):
        """Sight only widens, so what is secret now was secret when these were sent."""
        fresh, self.read[viewer] = viewer.seen[self.read.get(viewer, 0) :], len(viewer.seen)
        clear = set.intersection(*(self.seen[player] for player in self.playing))
        assert self.seed not in json.dumps(fresh)
        for message in fresh:
            owner = message["player"] if message["type"] == "board" else None
            if owner is None:
                assert cards_in(message) == set(), message
            elif owner != viewer.id:
                assert viewer.id not in self.playing
                assert caster or self.watch != "sealed"
                assert message["legal"] == []
                allowed = self.seen[owner] if caster or self.watch == "open" else clear
                assert cards_in(message) <= allowed
                self.rival_boards += 1
                self.fogged += "??" in json.dumps(message)


@pytest.mark.parametrize("watch", ["open", "fog", "sealed"])
@pytest.mark.parametrize("mode", MODES)
async def test_nobody_is_sent_a_secret(start_node, connect, monkeypatch, mode, watch):
    monkeypatch.setattr("samedeal_server.races.api.feed.SHORTEST_PASS", 0)
    random, nodes = Random(f"{mode} {watch}"), [await start_node(), await start_node()]
    players = [await connect(random.choice(nodes)) for _ in range(random.randint(2, 4))]
    tabs = [await connect(random.choice(nodes), token=player.token) for player in players]
    fan, caster = await connect(nodes[0]), await connect(nodes[1])
    seed, undo = f"secret {random.random()}", random.choice(["free", "safe"])
    settings = {"seats": len(players), "countdown": 0, "seed": seed, "undo": undo, "watch": watch}
    race = (await players[0].ok("create", mode=mode, **settings))["race"]
    await nodes[0].node.app.races.writer.change(
        race, lambda race, _: race.but(caster=digest("key"))
    )

    await caster.ok("watch", race=race, key="key")
    for viewer in fan, *tabs:
        await viewer.ok("watch", race=race)
    for player in players:
        await player.ok("join", race=race)
    assert cards_in([viewer.seen for viewer in (fan, caster, *tabs, *players)]) == set()
    await players[0].ok("start", race=race)

    audit = Audit(watch, seed, players)
    for player in players:
        audit.note(await player.board(race))
    slowest, *rest = players
    for step in range(STEPS):
        if movers := [player for player in rest if player.id in audit.playing]:
            mover = random.choice(movers)
            if step > STEPS / 2 and random.random() < 0.1:
                await mover.ok("leave", race=race)
                audit.playing.discard(mover.id)
            else:
                move = eager_move((await mover.board(race))["legal"], random)
                audit.note(await mover.play(race, move))
        if step % 8 == 7:
            audit.note(await slowest.play(race, "d"))
        pry = random.choice(PRYING)
        about = {"frames": {"player": rest[0].id}, "watch": {"players": [p.id for p in players]}}
        await random.choice([fan, *tabs, *players]).ask(pry, race=race, **about.get(pry, {}))
        if step == STEPS / 2:
            await tabs[0].ok("watch", race=race, key="key")
        for viewer in fan, *tabs, *players:
            audit.check(viewer)
        audit.check(caster, caster=True)

    assert audit.rival_boards > 0
    assert (audit.fogged > 0) == (watch == "fog")
