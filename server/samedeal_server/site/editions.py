"""Every edition of the web client that a node has run lately.

During an upgrade a page may come from one node and ask another for its files. Each node puts its
own edition in the store, so any node can serve any page, and no page mixes two editions.

    sd:client:EDITION    its files, as a ZIP in Base64. Kept for a week after its last node
"""

import asyncio
import io
from base64 import b64decode, b64encode
from functools import cache
from zipfile import ZIP_DEFLATED, ZipFile

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_server.runtime.runtime import Runtime
from samedeal_server.site.assets import Assets
from samedeal_server.values import DAY

KEPT_FOR = 7 * DAY
RENEW_EVERY = 10
"""Seconds. A store that was away, or has lost the edition, soon has it."""


class Editions:
    def __init__(self, runtime: Runtime, own: Assets) -> None:
        self.own, self._store, self._built = own, runtime.store, runtime.built
        runtime.background.spawn(self.share())
        runtime.background.every(RENEW_EVERY, self.share)

    async def share(self) -> None:
        key = _key(self.own.edition)
        if not await self._store.call("PEXPIRE", key, KEPT_FOR):
            packed = await asyncio.to_thread(_pack, self.own)
            await self._store.call("SET", key, packed, "PX", KEPT_FOR)

    async def find(self, edition: str) -> Assets:
        async def build() -> Assets:
            packed = await self._store.call("GET", _key(edition))
            assets = await asyncio.to_thread(_unpack, packed) if packed else None
            if assets is None or assets.edition != edition:
                raise Refusal(ErrorCode.NOT_FOUND, "there is no such edition")
            return assets

        if edition == self.own.edition:
            return self.own
        return await self._built.get(("edition", edition), build)


def _key(edition: str) -> str:
    return f"sd:client:{edition}"


@cache
def _pack(assets: Assets) -> bytes:
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, asset in assets.files.items():
            archive.writestr(name, asset.body)
    return b64encode(packed.getvalue())


def _unpack(packed: str) -> Assets:
    with ZipFile(io.BytesIO(b64decode(packed))) as archive:
        return Assets({name: archive.read(name) for name in archive.namelist()})
