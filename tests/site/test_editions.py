"""Nodes of two editions of the client, side by side."""

import pytest

from samedeal_server.admin.store.dump import holds_data
from samedeal_web import SITE
from tests.support.editions import MARK, Restartable, newer_client, shared
from tests.support.probes import get


@pytest.fixture
async def newer(redis_url, tmp_path):
    node = await Restartable(redis_url).start(newer_client(tmp_path))
    yield node
    await node.stop()


async def test_either_node_serves_each_page_its_own_files(node, newer, connect):
    await shared(node)
    old, new = [(await connect(one)).welcome["edition"] for one in (node, newer)]
    assert old != new
    for one in node, newer:
        assert MARK not in (await get(one, f"/static/{old}/main.js"))[1]
        assert MARK in (await get(one, f"/static/{new}/main.js"))[1]
        assert (await get(one, f"/static/{new}/nothing.js"))[0] == 404


async def test_a_page_whose_edition_is_gone_gets_no_module_of_another(node):
    retired = (SITE / "shell/retired.js").read_text("utf-8")
    for name in "pages/race/index.js", "shell/settings.js":
        assert await get(node, f"/static/0123456789ab/{name}") == (200, retired)


async def test_the_stored_client_expires_and_does_not_stand_in_the_way_of_a_restore(node):
    await shared(node)
    store = node.node.app.store
    assert await store.call("TTL", f"sd:client:{node.node.net.edition}") > 0
    await node.node.app.ladder.leaderboards.rank_settled_first()
    assert not await holds_data(store)
