"""A challenge, and the daily deal, over HTTP."""

from samedeal_protocol.events.challenges import Challenge
from samedeal_protocol.excerpts import Window
from samedeal_protocol.requests.challenges import WatchChallenge, WatchDaily
from samedeal_protocol.resources import CHALLENGE, DAILY, FIRST_PAGE
from samedeal_server.challenges.feature import ChallengeFeature
from samedeal_server.net.http_results import Charge
from samedeal_server.net.net import Net

ROW_COST = 1500
"""Reading one row takes about as long as making so many bytes of a replay."""


def expose(net: Net, challenges: ChallengeFeature) -> None:
    async def page(code: str, window: Window, charge: Charge) -> Challenge:
        look = await challenges.pictures.look(code, "", window, charge)
        picture, _ = await challenges.pictures.challenge(code, look)
        charge(ROW_COST * len(picture.standings))
        return picture

    async def challenge(request: WatchChallenge, charge: Charge) -> Challenge:
        return await page(request.challenge, request.window or FIRST_PAGE, charge)

    async def daily(request: WatchDaily, charge: Charge) -> Challenge:
        return await page(
            await challenges.daily.find(request.mode, request.day), FIRST_PAGE, charge
        )

    net.results.on(CHALLENGE, challenge)
    net.results.on(DAILY, daily)
