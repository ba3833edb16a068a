"""Earlier attempts beside the table, each at the score that it had at this point of its game."""

from collections.abc import Sequence

from rich.text import Text

from samedeal import Race
from samedeal_cli.drawing import name_text
from samedeal_cli.tui.panels import SIDE, progress_bar, spread
from samedeal_protocol.events.challenges import Ghost
from samedeal_protocol.games import Mode, mode_of

PALE = "#9db4d6"
LINES_EACH = 3


def panel(race: Race, height: int) -> Text:
    """Once the game is over they show their final scores, as the result does."""
    mode, me = mode_of(race.info.mode), race.me
    elapsed = None if race.ended else race.elapsed
    scores = [score_at(ghost, elapsed, mode) for ghost in race.ghosts]
    mine = race.scores[me.id].score if me else mode.opening_score
    lines = [Text("Ghosts", f"bold {PALE}")]
    for index in chosen(race.ghosts, scores, mine, (height - 1) // LINES_EACH):
        ghost, score = race.ghosts[index], scores[index]
        role = "challenger" if ghost.challenger else "best" if ghost.rank == 1 else ""
        if me and ghost.player.id == me.id:
            role = "you"
        shown = ("✓ " if race.ended else "") + mode.format_score(score)
        lines += [
            spread(name_text(ghost.player, f"italic {PALE}"), Text(shown, PALE), SIDE),
            Text(f"recorded · {role}" if role else "recorded", "dim"),
            progress_bar(mode, score, PALE, "╍"),
        ]
    return Text("\n").join(lines)


def score_at(ghost: Ghost, elapsed: int | None, mode: Mode) -> int:
    reached = (score for at, score in reversed(ghost.points) if elapsed is None or at <= elapsed)
    return next(reached, mode.opening_score)


def chosen(ghosts: Sequence[Ghost], scores: Sequence[int], mine: int, room: int) -> list[int]:
    """The challenger, the best and then those nearest this score, by index and best first."""

    def claim(index: int) -> tuple[bool, bool, int]:
        return not ghosts[index].challenger, index > 0, abs(scores[index] - mine)

    return sorted(sorted(range(len(ghosts)), key=claim)[: max(0, room)])
