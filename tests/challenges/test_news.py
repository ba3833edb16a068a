"""What has happened since a player last looked."""

from samedeal_server.challenges.commands import news as lists
from tests.support.challenges import attempt, challenge_by, once_public, seen_by
from tests.support.wire import eventually


async def news(player):
    return {row["challenge"]: row for row in (await player.ok("list_challenges"))["challenges"]}


def names(attempts):
    return [row["player"]["name"] for row in attempts]


async def test_it_says_who_played_and_who_beat_you_until_you_have_looked(ana, bo, cy):
    soon, code = await challenge_by(ana, open_for=3600), await challenge_by(ana)
    await attempt(ana, code, 3)
    assert [(row["challenge"], row["new"]) for row in (await news(ana)).values()] == [
        (soon, 0),
        (code, 0),
    ]
    await attempt(bo, code, 5)
    await attempt(cy, code, 1)
    first, _ = (await news(ana)).values()
    assert (first["challenge"], first["new"], first["mine"]["rank"]) == (code, 2, 2)
    assert (names(first["newest"]), names(first["beaten_by"])) == (["Cy", "Bo"], ["Bo"])
    assert names((await news(bo))[code]["newest"]) == ["Cy"]

    await seen_by(ana, code)
    assert (await news(ana))[code]["new"] == 0


async def test_what_was_pushed_to_an_open_page_is_no_news(node, ana, bo, cy, connect):
    code = await challenge_by(ana)
    await seen_by(ana, code)
    await attempt(bo, code)
    await ana.wait("challenge", ranked=1)
    await ana.ok("unwatch_challenge", challenge=code)
    assert (await news(ana))[code]["new"] == 0

    tab = await connect(node, token=ana.token)
    await seen_by(tab, code)
    await attempt(cy, code)
    await tab.wait("challenge", ranked=2)
    await tab.close()

    async def seen():
        return (await news(ana))[code]["new"] == 0

    await eventually(seen)


async def test_an_answer_is_an_invitation_until_it_is_opened(ana, bo):
    code = await challenge_by(ana)
    await attempt(ana, code, 1)
    await attempt(bo, code, 2)
    answer = (await bo.ok("challenge_back", challenge=code))["challenge"]
    assert ((await news(ana))[answer]["invited"], (await news(bo))[answer]["invited"]) == (
        True,
        False,
    )
    await seen_by(ana, answer)
    row = (await news(ana))[answer]
    assert (row["invited"], row["race"], row["by"]["name"]) == (False, None, "Bo")


async def test_a_closed_challenge_is_listed_only_while_it_has_news(ana, bo):
    code = await challenge_by(ana)
    await attempt(bo, code)
    await ana.ok("close_challenge", challenge=code)
    assert (await news(ana))[code]["phase"] == "closed"
    assert await news(bo) == {}
    await once_public(ana, code)
    assert await news(ana) == {}


async def test_closed_challenges_with_nothing_to_tell_crowd_out_no_news(ana, bo, monkeypatch):
    monkeypatch.setattr(lists, "SHOWN", 1)
    quiet, code = await challenge_by(ana), await challenge_by(ana)
    await attempt(ana, quiet)
    await ana.ok("close_challenge", challenge=quiet)
    await attempt(bo, code)
    assert list(await news(ana)) == [code]
