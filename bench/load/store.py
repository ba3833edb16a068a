"""Redis alone: the append script as fast as it will go, with every move published."""

import asyncio
import time

from bench.load.loads import Figures
from bench.load.servers import Server
from samedeal_protocol.codes import new_code
from samedeal_server.races.rules.journal import JournalLine
from samedeal_server.races.store import races
from samedeal_server.races.store.moves import REFUSED, Appended, MoveWriter
from samedeal_server.store.commit import Commit
from samedeal_server.store.news import News
from samedeal_server.store.store import Store
from tests.support.tables import running

RACES = 2000
"""Twice what one write takes, so that the writer never waits to gather more."""


async def appends(server: Server, seconds: float) -> Figures:
    store = Store(f"redis://127.0.0.1:{server.port}")
    writer, news, made = MoveWriter(store), News(store), 0
    tasks = [asyncio.create_task(job) for job in (writer.run(), news.run())]
    race = running("ana", "bo", idle_limit=3600).race.but(
        starts_at=await store.now(), closes_at=None
    )
    codes, commit = {new_code() for _ in range(RACES)}, Commit()
    for code in codes:
        races.save(commit, None, race.but(code=code), None)
        news.listen(races.race_key(code), lambda _: None)
    await store.commit(commit)
    await news.caught_up()

    def move(code: str, seq: int, tip: str) -> None:
        def stored(at: Appended) -> None:
            nonlocal made
            if isinstance(at, int) and at != REFUSED:
                made += 1
                move(code, seq + 1, f"{seq}:{at}")

        writer.append(code, tip, JournalLine(0, 0, seq, "t1>t5:2", -42), stored)

    before, began = server.cpu()[0], time.monotonic()
    for code in codes:
        move(code, 1, "")
    await asyncio.sleep(seconds)
    used, took, count = server.cpu()[0] - before, time.monotonic() - began, made
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
    await store.close()
    return {"moves a second": count / took, "redis µs": used / count * 1e6, "cores": used / took}
