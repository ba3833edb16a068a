"""What a replay costs a node, built and read page by page, at two lengths."""

import time
from itertools import cycle, islice
from statistics import median

from samedeal_server.races.rules.replay import FRAMES_A_PAGE, SeatReplay
from samedeal_server.races.rules.seat import MAX_MOVES
from tests.support.tables import lobby_of

RUNS, MOST_GROWTH = 7, 12


def cost(length: int) -> float:
    race = lobby_of("ana", mode="vegas-3", undo="free")
    moves = list(enumerate(islice(cycle(["d", "undo"]), length)))
    began = time.process_time()
    replay = SeatReplay(race, "ana", moves, "finished")
    for offset in range(0, length, FRAMES_A_PAGE):
        replay.page(offset)
    return time.process_time() - began


def main() -> int:
    lengths = MAX_MOVES // 10, MAX_MOVES
    runs = [list(map(cost, lengths)) for _ in range(RUNS)]
    short, long = map(median, zip(*runs, strict=True))
    for length, seconds in zip(lengths, (short, long), strict=True):
        print(f"{length:6,} moves: {seconds * 1000:.0f} ms")
    print(f"ten times the length costs {long / short:.1f} times as much")
    return 0 if long / short <= MOST_GROWTH else 1


if __name__ == "__main__":
    raise SystemExit(main())
