"""The table of formats. The architecture guide lists what else a new one takes."""

from samedeal_protocol.events.tournaments import FormatName
from samedeal_server.tournaments.rules.formats.format import Format
from samedeal_server.tournaments.rules.formats.knockout import Knockout
from samedeal_server.tournaments.rules.formats.series import Series
from samedeal_server.tournaments.rules.formats.swiss import Swiss

FORMATS: dict[FormatName, Format] = {
    "series": Series(),
    "swiss": Swiss(),
    "knockout": Knockout(),
}
