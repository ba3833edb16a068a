"""The table of formats. The architecture guide lists what else a new one takes."""

from samedeal_protocol.events.tournaments import FormatName
from samedeal_server.tournaments.rules.formats.arena import Arena
from samedeal_server.tournaments.rules.formats.format import Format, PairedFormat
from samedeal_server.tournaments.rules.formats.knockout import Knockout
from samedeal_server.tournaments.rules.formats.league import League
from samedeal_server.tournaments.rules.formats.series import Series
from samedeal_server.tournaments.rules.formats.swiss import Swiss

PAIRED: dict[FormatName, PairedFormat] = {
    "series": Series(),
    "swiss": Swiss(),
    "knockout": Knockout(),
}
FORMATS: dict[FormatName, Format] = {**PAIRED, "league": League(), "arena": Arena()}
SCORED = ("series", "league")
"""The formats whose points are sums of the game's own scores."""
