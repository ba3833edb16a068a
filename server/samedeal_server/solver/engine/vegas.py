"""The engine's options in Vegas."""

from functools import partial
from random import Random

from samedeal_protocol.cards import SUITS
from samedeal_protocol.games import Move, seen_of
from samedeal_protocol.games.seen import SeenVegas
from samedeal_protocol.games.vegas import PAYOUT, STAKE
from samedeal_protocol.games.vegas_moves import FOUNDATION, STEPS, WASTE
from samedeal_server.solver.engine.options import Description, Option, ending
from samedeal_server.solver.engine.weights import weights_of
from samedeal_server.solver.kernel.vegas_playouts import VegasPlayouts, pack, turn, unpack
from samedeal_server.solver.lines import Line
from samedeal_server.solver.vegas import BLACK_FIRST, CARD, NUMBER, CardMove, numbered, spelled

TURN = turn()
LAST_RESORT = -(1 << 24)


def options(seen: SeenVegas) -> list[Option]:
    kernel = _kernel_for(seen)
    if (forced := kernel.forced()) >= 0:
        return [_option(seen, kernel, [forced])]
    found = [_option(seen, kernel, [step], looks) for step, looks in kernel.choices([]).items()]
    if seen.stock or (seen.waste and seen.pass_ < seen.passes):
        return [*found, _option(seen, kernel, [TURN])]
    return [*found, ending(PAYOUT * sum(seen.foundations) - STAKE, promise=LAST_RESORT)]


def options_after(seen: SeenVegas, move: Move) -> list[Option]:
    """The ways to go on that begin with this move, to be played out but not spelled."""
    if move not in STEPS:
        return [_option(seen, _kernel_for(seen), [TURN])]
    source, target, cards = STEPS[move]
    position = seen.guess(Random(0))
    card = position.lift(source, cards)[0]
    first_of_column = source < WASTE and card == seen.up[source][0]
    leaves_its_place = first_of_column and (seen.down[source] > 0 or card[0] != "K")
    if source == WASTE or target == FOUNDATION or leaves_its_place:
        return [_option(seen, _kernel_for(seen), [pack(NUMBER[card], target == FOUNDATION)])]
    # Crossing over, or taking a card back, is worth what can be done next.
    after = seen_of(position.play(move))
    assert isinstance(after, SeenVegas)
    return options(after)


def _kernel_for(seen: SeenVegas) -> VegasPlayouts:
    return VegasPlayouts(
        weights_of("vegas-1" if seen.draws == 1 else "vegas-3"),
        numbered(seen.unseen),
        [(down, numbered(up)) for down, up in zip(seen.down, seen.up, strict=True)],
        [NUMBER.get(card, -1) for card in seen.talon],
        [seen.foundations[SUITS.index(suit)] for suit in BLACK_FIRST],
        (len(seen.waste), seen.pass_, seen.passes, seen.draws),
    )


def _option(
    seen: SeenVegas, kernel: VegasPlayouts, steps: list[int], description: Description = (0, 0, [])
) -> Option:
    return Option(partial(_spell, seen, steps), partial(_play_out, kernel, steps), description)


def _play_out(kernel: VegasPlayouts, steps: list[int], first: int, samples: int) -> list[int]:
    return [PAYOUT * home - STAKE for home in kernel.play_out(steps, first, samples)]


def _spell(seen: SeenVegas, steps: list[int]) -> Line:
    moves = [CardMove(CARD[card], homeward) for step in steps for card, homeward in unpack(step)]
    return spelled(seen.guess(Random(0)), moves) if moves else ("d" if seen.stock else "r",)
