"""Playing at a table as a person would, and a connection that a test can hold up."""

import asyncio
import json
import re

from samedeal_protocol.cards import CARDS, name_of


def card(page, code):
    return page.get_by_role("button", name=name_of(code), exact=True)


def stock(page):
    return page.get_by_role("button", name=re.compile("^Stock"))


def pile(page, name):
    return page.locator(f'.slot[data-pile="{name}"]')


def prompt(page):
    return page.locator(".prompt")


async def spot(locator):
    """A point on the strip of a card that shows even when it is covered."""
    box = await locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + 9


async def drag(page, source, target):
    start, end = await spot(source), await spot(target)
    await page.mouse.move(*start)
    await page.mouse.down()
    await page.mouse.move(*end, steps=2)
    await page.mouse.up()


def deck_with(cards):
    """A deck with these cards at these places, and the rest in order."""
    rest = (code for code in CARDS if code not in cards.values())
    return " ".join(cards.get(place) or next(rest) for place in range(52))


SPADES = deck_with(dict(enumerate(["2S", "3S", "4S", "KS", "5S", "6S", "7H", "AS"])))
"""Aces Up: three spades to discard at once, and two more after the first deal."""


FOUR_SUITS = " ".join(rank + suit for rank in "A23456789TJQK" for suit in "SHDC")
"""Aces Up: nothing can ever be discarded."""
_BY_RANK = sorted(CARDS, key=lambda code: "A23456789TJQK".index(code[0]))
IN_ORDER = " ".join(_BY_RANK[:23:-1] + _BY_RANK[:24])
"""Vegas: every card can go home as it shows."""


async def all_but_win(player, race):
    """Play `IN_ORDER` until no card is face down. Returns the move that turned up the last."""
    board = await player.play(race, *["d", "w>f"] * 24)
    while any(column["down"] for column in board["board"]["columns"]):
        last = next(move for move in board["legal"] if move.endswith(">f"))
        board = await player.play(race, last)
    return last


async def sit(visit, node, player, race, **options):
    page = await visit(node, f"/r/{race}", player=player, **options)
    await stock(page).wait_for()
    return page


async def moves_of(player, race):
    await player.ok("leave", race=race)
    return (await player.ok("record", race=race))["players"][0]["moves"]


def parts_of(move, view):
    """The pile that a move starts from, its target, and the cards that it carries."""
    source, target, count = re.fullmatch(
        r"(\w+)>(\w+):?(\d*)", re.sub(r"x(\d)", r"t\1>x", move)
    ).groups()
    cards = view["waste"] if source == "w" else view["columns"][int(source[1]) - 1]
    cards = cards["up"] if isinstance(cards, dict) else cards
    return source, target, cards[-int(count or 1) :]


def obvious_move(board):
    """A move that makes progress, and that a tap on its card can only mean."""
    view, legal = board["board"], board["legal"]
    steps = {m: parts_of(m, view) for m in legal if re.match(r"x|[tw].*>", m)}
    for move, (_, target, _) in steps.items():
        if target in "fx":
            return move
    for move, (source, _, run) in steps.items():
        column = source != "w" and view["columns"][int(source[1]) - 1]
        if view["game"] == "aces-up":
            if len(column) > 1:
                return move
        elif [other[2] for other in steps.values()].count(run) == 1 and (
            not column or (column["down"] and column["up"] == run)
        ):
            return move
    return next(move for move in legal if move in "dr")


async def by_tap(page, move, view):
    if move in "dr":
        return await page.touchscreen.tap(*await spot(stock(page)))
    # Any sooner after the last, and a tap in the same place is the second half of a double tap.
    await asyncio.sleep(0.36)
    return await page.touchscreen.tap(*await spot(card(page, parts_of(move, view)[2][0])))


async def by_drag(page, move, view):
    if move in "dr":
        return await page.mouse.click(*await spot(stock(page)))
    _, target, run = parts_of(move, view)
    return await drag(page, card(page, run[0]), pile(page, "fS" if target == "f" else target))


async def by_keyboard(page, move, view):
    """With Autoplay off, so that a column's key picks its card up."""
    if move in "dr":
        return await page.keyboard.press("d")
    source, target, run = parts_of(move, view)
    await card(page, run[-1]).wait_for()
    longer = ["Escape", *["ArrowUp"] * (len(run) - 1), "Space"] if len(run) > 1 else []
    for key in [source[-1], *longer, target[-1]]:
        await page.keyboard.press(key)
    return None


class Line:
    """Stands between a page and its node, and can delay the node's messages or hold them up."""

    def __init__(self, delay):
        self.delay, self.held, self.heard, self.sockets = delay, None, [], []

    @classmethod
    async def tapped(cls, page, delay=0):
        line = cls(delay)
        await page.route_web_socket(re.compile("/ws$"), line._join)
        await page.reload()
        return line

    def hold(self):
        self.held = []

    def release(self):
        held, self.held = self.held, None
        for message in held:
            self.sockets[-1].send(message)

    def _join(self, socket):
        def deliver(message):
            self.heard.append(json.loads(message))
            (socket.send if self.held is None else self.held.append)(message)

        later = asyncio.get_running_loop().call_later
        self.sockets.append(socket)
        self.held = None
        socket.connect_to_server().on_message(lambda message: later(self.delay, deliver, message))
