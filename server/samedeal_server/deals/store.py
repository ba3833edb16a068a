"""`sd:deals:MODE` is the pool: a list of proven deals as JSON, each of which leaves it once."""

from samedeal_protocol.games import ModeName
from samedeal_server.deals.rules import Deal
from samedeal_server.store.store import Store


def pool_key(mode: ModeName) -> str:
    return f"sd:deals:{mode}"


async def take(store: Store, mode: ModeName, most: int) -> list[Deal]:
    taken = await store.call("LPOP", pool_key(mode), most) or []
    return [Deal.model_validate_json(deal) for deal in taken]


async def add(store: Store, mode: ModeName, deal: Deal) -> None:
    await store.call("RPUSH", pool_key(mode), deal.model_dump_json())


async def sizes(store: Store, modes: list[ModeName]) -> list[int]:
    return await store.batch([("LLEN", pool_key(mode)) for mode in modes])
