"""A race as text: its heading, lobby, live scores, boards and result. Names are never markup."""

from collections.abc import Sequence
from textwrap import wrap
from urllib.parse import urlsplit

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from samedeal import Race
from samedeal.link import LOOPBACK
from samedeal_cli.drawing import name_text
from samedeal_cli.games import game_of
from samedeal_cli.namesakes import without_labels
from samedeal_cli.running import plain
from samedeal_cli.tui.paging import Listing
from samedeal_cli.tui.tournament_words import ruled_verdict, ruling_in_words
from samedeal_cli.tui.words import clock, uncounted_in_words
from samedeal_protocol.events.races import Racer
from samedeal_protocol.games import Mode, mode_of

SIDE, NOTICE = 22, 53
GOLD, GREEN = "#ffd95e", "#6fd08c"
KINDS = {
    "quick": "Quick match",
    "daily": "Daily deal",
    "tournament": "Tournament race",
    "challenge": "Attempt",
}
ENDINGS = {
    "time_limit": "Time is up. ",
    "idle_limit": "Nobody moved for too long. ",
    "stopped": "The organiser stopped the race. ",
}


def heading(race: Race) -> str:
    info = race.info
    alone = "Practice" if info.challenge else "Solo"
    kind = KINDS.get(info.kind, alone if info.settings.seats == 1 else "Race")
    watchers = f" · {race.spectators} watching" if race.spectators else ""
    return f"{kind} {race.code} · {mode_of(info.mode).title}{watchers}"


def time_shown(race: Race, now: int) -> str:
    info = race.info
    if info.phase != "running" or info.starts_at is None:
        return ""
    return f"{clock(info.ends_at - now + 999)} left" if info.ends_at else clock(race.elapsed)


def lobby(race: Race, link: str, now: int, alone: bool) -> RenderableType:
    info, settings = race.info, race.info.settings
    if info.phase == "cancelled":
        fate = "has become a challenge" if info.challenge else "was cancelled"
        return Text(f"This race {fate}.", "bold")
    if info.starts_at is not None:
        seconds = max(1, (info.starts_at - now + 999) // 1000)
        countdown = Text(f"Starting in {seconds}…\n", f"bold {GOLD}")
        if not info.commitment:
            return countdown
        digest = plain(info.commitment)
        promise = f"The deal is fixed. Its commitment:\n{digest[:32]}\n{digest[32:]}"
        return Group(countdown, Text(promise, "dim"))
    deal = f"{settings.deal} deal" if info.source == "server" else "a known deal"
    limit = clock(settings.time_limit * 1000) if settings.time_limit else "no time limit"
    return Group(
        Text.assemble("Code  ", (race.code, f"bold {GOLD}")),
        Text.assemble("Link  ", (plain(link), "bold")),
        Text(f"{reach(link)}\n", "dim") if reach(link) else Text(),
        Text(f"{deal} · {limit} · undo {settings.undo} · watch {settings.watch}\n"),
        Text(f"{race.field_size} of {settings.seats} seats are taken."),
        Text("It starts when all are taken and ready, or when the host says so.", "dim"),
        Text("\nNobody here? Press i to make it a challenge, which they can play later." * alone),
    )


def reach(link: str) -> str:
    """The address tells, not the node: one that is open to all can be visited on loopback."""
    local = urlsplit(link).hostname in (*LOOPBACK, "0.0.0.0")
    return "Only this machine can open it. Serve with --lan to invite others." if local else ""


def rivals(
    race: Race, players: list[Racer], caption: list[Text], height: int, *, found: bool
) -> Text:
    """Names need the room, so a place is given only to this player and to those `found`."""
    roomy = 4 * race.field_size <= height and not caption
    lines = []
    for player in players:
        placed = found or (bool(caption) and _is_me(race, player))
        lines += _rival(race, player, roomy, placed)
    lines += [spread(line, Text(), SIDE) for line in caption]
    if race.board and race.board.total is not None:
        total = mode_of(race.info.mode).format_score(race.board.total)
        lines.append(spread(Text("Running total"), Text(total, "bold"), SIDE))
    return Text("\n").join(lines)


def _rival(race: Race, player: Racer, roomy: bool, placed: bool) -> list[Text]:
    mode, mine = mode_of(race.info.mode), _is_me(race, player)
    name = name_text(player, f"bold {GOLD}" if mine else "")
    if race.info.phase in ("lobby", "cancelled"):
        state = Text("ready", GREEN) if player.ready else Text("waiting", "dim")
        return [spread(name, state, SIDE)]
    if placed and race.info.phase != "countdown":
        name = Text.assemble((f"{player.place}. ", "dim"), name)
    sign = {"won": "★ ", "finished": "✓ "}.get(player.status, "⋯ " if player.offline else "")
    line = spread(name, Text(sign + mode.format_score(player.score), "bold"), SIDE)
    if not roomy:
        return [line]
    bar = progress_bar(mode, player.score, GOLD if mine else GREEN)
    notes = [f"{player.seq} move{'s' * (player.seq != 1)}", player.status.removesuffix("playing")]
    notes += ["reconnecting" if player.offline else "", "assisted" if player.assisted else ""]
    return [line, bar, Text(" · ".join([note for note in notes if note][:2]), "dim"), Text()]


def progress_bar(mode: Mode, score: int, colour: str, stroke: str = "━") -> Text:
    span = mode.winning_score - mode.opening_score
    done = round(SIDE * (score - mode.opening_score) / span) if span else 0
    return Text.assemble((stroke * done, colour), ("─" * (SIDE - done), "#4a5560"))


def boards(race: Race, players: list[Racer]) -> RenderableType:
    grid = Table.grid(padding=(0, 2))
    sides = []
    for player in players:
        grid.add_column(width=27, no_wrap=True)
        board = race.boards.get(player.id)
        sealed = race.info.settings.watch == "sealed" and not race.ended
        cards = game_of(board).text() if board else Text("Sealed" if sealed else "…")
        sides.append(
            Group(spread(name_text(player, "bold"), Text(), 27), _outlook(race, player), cards)
        )
    grid.add_row(*sides)
    return grid


def _outlook(race: Race, player: Racer) -> RenderableType:
    """The forecast, once there is one: a bar of the chance of first place, and the score."""
    rows = race.forecast.players if race.forecast and not race.ended else []
    if (row := next((row for row in rows if row.id == player.id), None)) is None:
        return Text()
    score = Text(f"heading for {mode_of(race.info.mode).format_score(round(row.score))}", "dim")
    if race.field_size == 1:
        return score
    done = round(5 * row.first)
    chance = Text.assemble(("━" * done, GOLD), ("─" * (5 - done), "#4a5560"), f" {row.first:.0%}")
    return spread(chance, score, 27)


def result(race: Race, listing: Listing[Racer], caption: list[Text], review: str) -> RenderableType:
    info, mode = race.info, mode_of(race.info.mode)
    ranked = listing.rows
    table = Table("", "", "Score", "Time", "", box=None, pad_edge=False, header_style="dim")
    table.columns[2].justify = table.columns[3].justify = "right"
    for player in listing.shown:
        table.add_row(
            f"{player.rank}.",
            spread(name_text(player), Text(), 18),
            mode.format_score(player.score),
            clock((player.time or 0) - (player.away or 0)),
            _standing(race, player),
            style=f"bold {GOLD}" if _is_me(race, player) else "",
        )
    until = "round" if info.tournament else "day"
    seed = (
        f"Seed {info.seed}" if info.seed else f"The seed stays secret until the {until} has ended."
    )
    return Group(
        Text(ENDINGS.get(info.ending or "", "") + _verdict(race, ranked), f"bold {GREEN}"),
        Text("\n".join([*uncounted(race), ""])),
        table,
        *([spread(caption[0], caption[1], 50)] if caption else []),
        Text(f"\n{review}\n" if review else ""),
        Text(plain(seed) if info.commitment else "", "dim"),
    )


def uncounted(race: Race) -> list[str]:
    """In lines, so that the rows of the result can make room for them."""
    ruling = wrap(ruling_in_words(race.info, race.me.id if race.me else None), NOTICE)
    return ruling + (wrap(uncounted_in_words(race.info, race.me), NOTICE) if race.me else [])


def _verdict(race: Race, ranked: Sequence[Racer]) -> str:
    if ruled := ruled_verdict(race.info, race.me.id if race.me else None):
        return ruled
    first = ranked[0]
    if len(ranked) == 1:
        return "Solved!" if first.status == "won" else "The game is over."
    if ranked[1].rank == 1:
        return "A draw."
    verdict = "You win!" if _is_me(race, first) else f"{name_text(first)} wins."
    second = ranked[1]
    if (first.score, first.status) != (second.score, second.status) or not first.time:
        return verdict
    lead = ((second.time or 0) - first.time) / 1000
    score = mode_of(race.info.mode).format_score(first.score)
    return f"{verdict} Level on {score}, but {lead:.{0 if lead >= 10 else 1}f} s sooner."


def _is_me(race: Race, player: Racer) -> bool:
    return (me := race.me) is not None and me.id == player.id


def _standing(race: Race, player: Racer) -> str:
    if rating := player.rating:
        return f"{rating.after}{'?' * rating.provisional} ({rating.after - rating.before:+})"
    if race.info.previous:
        return f"{player.wins} won"
    return "assisted" if player.assisted else ""


def spread(left: Text, right: Text, width: int) -> Text:
    """One line of exactly this width. The left part gives way, but keeps a name's labels."""
    room = width - right.cell_len - bool(right)
    labels = len(left) - len(without_labels(left.plain))
    label = left[-labels:] if 0 < labels < room < left.cell_len else Text()
    left = left[: len(left) - len(label)]
    left.truncate(max(1, room - label.cell_len), overflow="ellipsis")
    gap = width - left.cell_len - label.cell_len - right.cell_len
    return Text.assemble(left, label, " " * gap, right)
