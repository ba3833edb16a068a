"""A player downloads their data, or erases it."""

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.players import Ok
from samedeal_protocol.requests.players import DownloadData, EraseMe
from samedeal_server.admin.commands.erasures import Erasures
from samedeal_server.admin.commands.own_data import own_data
from samedeal_server.net.connection import Connection
from samedeal_server.net.limits import Allowance
from samedeal_server.net.net import Net
from samedeal_server.races.commands.records import Records

DOWNLOADS_AN_HOUR = 6


class OwnDataRequests:
    def __init__(self, net: Net, records: Records, erasures: Erasures) -> None:
        self._net, self._records, self._erasures = net, records, erasures
        self._downloads: Allowance[str] = net.limits.allowance(
            DOWNLOADS_AN_HOUR, 3600, "you have just downloaded your data; try again in ten minutes"
        )
        net.requests.on(DownloadData, self.download)
        net.requests.on(EraseMe, self.erase)

    async def download(self, caller: Connection, request: DownloadData) -> bytes:
        id = caller.player_id
        charge = self._net.limits.costly(caller.address, id)
        self._downloads.spend(id)
        data = (await own_data(self._net.runtime.store, self._records, id, charge)).encode()
        charge(len(data))
        return data

    async def erase(self, caller: Connection, request: EraseMe) -> Ok:
        if request.confirm != caller.player_id:
            raise Refusal(ErrorCode.BAD_MESSAGE, "confirm: must be your own player id")
        claim = await self._erasures.order(caller.player_id, caller.credential)
        # The work closes this connection, so the reply goes first.
        caller.afterwards(lambda: self._net.runtime.scheduler.take_up(claim))
        return Ok()
