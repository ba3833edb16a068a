"""The chaos run's short form: each kind of fault once."""

from bench.chaos.run import chaos


async def test_the_audit_finds_nothing_until_the_store_is_tampered_with(tmp_path):
    async with chaos(tmp_path, seed=1, faults=8, longest=2) as (cluster, audit):
        report = await audit()
        assert report.findings == []
        assert len(cluster.suffered) == 8
        for kind in "casual races", "swiss tournaments", "challenges", "acknowledged moves":
            assert report.checked[kind]

        say = cluster.redis.say
        for node in cluster.nodes:
            node.kill()
        journal, board = (say(f"KEYS {keys}").split()[2] for keys in ("*:journal", "*wins*all*"))
        say(f"DEL {journal} {board}")
        await cluster.kill_every_node(None, 0)
        findings = "\n".join((await audit()).findings)
        assert "the moves of" in findings
        assert "wins board" in findings
