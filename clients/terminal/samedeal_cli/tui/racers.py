"""A race's players as one list, best first, from whichever of its messages is the newest."""

from samedeal import Race
from samedeal_cli.namesakes import told_apart
from samedeal_cli.tui.paging import Listing, Pager
from samedeal_protocol.events.races import Racer, Score


def racers(race: Race, pager: Pager) -> Listing[Racer]:
    rows, excerpt = race.info.players, race.info.excerpt
    if excerpt is None:
        rows = _placed(race)
    elif race.info.phase == "running":
        rows, excerpt = list(map(_racer, race.scores.values())), race.excerpt
    me = race.me
    own = next((index for index, row in enumerate(rows) if me and row.id == me.id), None)
    return pager.listing(told_apart(rows), [row.name for row in rows], own, excerpt)


def _placed(race: Race) -> list[Racer]:
    def merit(player: Racer) -> tuple[int, int]:
        return player.rank or 0, -race.scores[player.id].score

    rows = []
    firsts: dict[tuple[int, int], int] = {}
    for row, player in enumerate(sorted(race.info.players, key=merit), 1):
        live = race.scores[player.id]
        place = firsts.setdefault(merit(player), row)
        now = {"seq": live.seq, "score": live.score, "status": live.status, "place": place}
        rows.append(player.model_copy(update=now))
    return rows


def _racer(score: Score) -> Racer:
    return Racer(ready=True, rank=None, **{"bot": False, **score.model_dump(exclude_none=True)})
