"""One run, from starting the servers to the audit."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager
from random import Random

import samedeal
from bench.chaos.audit import Audit
from bench.chaos.faults import cluster_in
from bench.chaos.players import Ledger, Script

DUELS, QUICK, FRIENDS, FIELD = 4, 4, 3, 5
FORMATS = {
    "series": {"rounds": 3},
    "swiss": {"rounds": 3},
    "knockout": {},
    "league": {"rounds": 3, "round_length": 2, "drop": 1},
    "arena": {"duration": 6},
}
WIND_DOWN = 120
"""Seconds for what has begun to finish, once the faults have stopped."""


@asynccontextmanager
async def chaos(folder, seed, faults, longest):
    """Plays, and gives the cluster and a function that audits it while it is still running."""
    ledger, players = Ledger(), []
    script = Script(ledger, Random(f"players {seed}"))
    async with cluster_in(folder) as cluster, AsyncExitStack() as stack:

        async def clients(count):
            for _ in range(count):
                client = await stack.enter_async_context(
                    samedeal.connect(cluster.url, patience=600)
                )
                client.listeners.append(ledger.hear)
                players.append(client)
            return players[-count:]

        pairs = [await clients(2) for _ in range(DUELS)]
        queuers = await clients(QUICK)
        fields = [await clients(1 + FIELD) for _ in FORMATS]
        parts = [script.duels(*pair) for pair in pairs]
        parts += map(script.quick_matches, queuers)
        parts.append(script.challenges(*await clients(1), await clients(FRIENDS)))
        for format, (organiser, *entrants) in zip(FORMATS, fields, strict=True):
            parts.append(script.tournaments(organiser, entrants, format, FORMATS[format]))
        tasks = [asyncio.create_task(part, name=part.__name__) for part in parts]
        try:
            await cluster.suffer(faults, longest, Random(seed))
            script.closing = True
            done, stuck = await asyncio.wait(tasks, timeout=WIND_DOWN)
        finally:
            for task in tasks:
                task.cancel()

        async def audit():
            async with samedeal.connect(cluster.url) as auditor:
                report = await Audit(auditor, ledger).run([p.player.id for p in players])
            report.findings += [f"{task.get_name()} never finished" for task in stuck]
            report.findings += [
                f"{task.get_name()} failed: {task.exception()!r}"
                for task in done
                if task.exception()
            ]
            report.findings += [
                f"a node logged {line}"
                for node in cluster.nodes
                for line in node.output.splitlines()
                if "Traceback" in line
            ]
            return report

        yield cluster, audit
