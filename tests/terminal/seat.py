"""Somebody at the terminal client, who reads the screen and presses and clicks what is on it."""

from tests.support.wire import eventually


class Seat:
    def __init__(self, app, pilot):
        self.app, self.pilot, self.client = app, pilot, app.client
        self.press = pilot.press

    @property
    def race(self):
        return self.app.page.race

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.lines)

    async def sees(self, *words):
        try:
            await eventually(lambda: all(word in self.text for word in words))
        except AssertionError:
            raise AssertionError(f"{words} never showed:\n{self.text}") from None

    async def find(self, words):
        await self.sees(words)
        await self.pilot.pause()
        await self.sees(words)
        return next((line.index(words), y) for y, line in enumerate(self.lines) if words in line)

    async def click(self, words):
        await self.pilot.click(offset=await self.find(words))

    async def drag(self, words, onto):
        start, end = await self.find(words), await self.find(onto)
        await self.pilot.mouse_down(offset=start)
        await self.pilot.hover(offset=end)
        await self.pilot.mouse_up(offset=end)

    async def moved(self, seq):
        await eventually(lambda: self.race.board.seq >= seq)
        assert self.race.board.seq == seq
        await self.pilot.pause()
        return self.race.board.board
