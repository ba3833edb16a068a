"""Draws a poster as a PNG. It runs in a worker process, and so imports little."""

import io

from PIL import Image, ImageDraw, ImageOps

from samedeal_server.site.previews.lettering import font, legible, shortened, wrapped
from samedeal_server.site.previews.preview import HEIGHT, WIDTH, Poster, Row

# As in the client's `styles/tokens.css`.
FELT, FELT_EDGE, GOLD, GOLD_SOFT = "#17664d", "#0e4534", "#f4bd50", "#fbeecb"
SURFACE, INK, MUTED, ON_FELT = "#fffdf8", "#18241f", "#56635c", "#d3e6dc"

MARGIN, COLUMN = 64, 590
"""The words take a column on the left. The players, or cards, take the rest."""
PANEL, ROW, PADDING = 446, 84, 18
HEADLINE_SIZES, HEADLINE_HEIGHT = (96, 84, 72, 60, 50), 260
SMOOTHING = 3
"""Shapes are drawn so many times too large and then shrunk, since Pillow's edges are jagged."""


def draw(poster: Poster, logo: bytes) -> bytes:
    glow = Image.radial_gradient("L").resize((WIDTH, HEIGHT), box=(30, 70, 226, 230))
    picture = ImageOps.colorize(glow, FELT, FELT_EDGE)
    badge = Image.open(io.BytesIO(logo)).convert("RGBA").resize((72, 72), Image.Resampling.LANCZOS)
    picture.paste(badge, (MARGIN, 52), badge)
    _words(ImageDraw.Draw(picture), poster)
    if poster.rows:
        _players(picture, poster)
    else:
        _card_backs(picture)
    png = io.BytesIO()
    picture.save(png, "PNG")
    return png.getvalue()


def _words(pen: ImageDraw.ImageDraw, poster: Poster) -> None:
    pen.text((MARGIN + 90, 88), "Same Deal", "white", font(44), "lm")
    name = legible(poster.name)
    headline = poster.named_headline.format(name) if name else poster.headline
    for size in HEADLINE_SIZES:
        face, leading = font(size), round(size * 1.06)
        lines = wrapped(headline, face, COLUMN)
        if len(lines) * leading <= HEADLINE_HEIGHT and max(map(face.getlength, lines)) <= COLUMN:
            break
    top = 360 - len(lines) * leading // 2
    pen.text((MARGIN, top - 22), poster.kicker.upper(), GOLD, font(32), "ls")
    for number, line in enumerate(lines):
        pen.text(
            (MARGIN, top + leading * number + size * 0.86),
            shortened(line, face, COLUMN),
            "white",
            face,
            "ls",
        )
    small = font(36, "Regular")
    note = shortened(poster.note, small, COLUMN + 60)
    pen.text((MARGIN, top + len(lines) * leading + 54), note, ON_FELT, small, "ls")


def _players(picture: Image.Image, poster: Poster) -> None:
    height = 2 * PADDING + ROW * len(poster.rows) + (56 if poster.others else 0)
    left, top = WIDTH - MARGIN - PANEL, (HEIGHT - height) // 2
    panel = _rounded(PANEL, height, 28, SURFACE)
    picture.paste(panel, (left, top), panel)
    pen, top = ImageDraw.Draw(picture), top + PADDING
    for number, row in enumerate(poster.rows, 1):
        if row.rank == 1:
            band = _rounded(PANEL - 2 * PADDING, ROW - 8, 16, GOLD_SOFT)
            picture.paste(band, (left + PADDING, top + 4), band)
        _player(pen, row, number, left + 2 * PADDING, top + ROW // 2)
        top += ROW
    if poster.others:
        more = f"and {poster.others:,} more"
        pen.text((left + PANEL // 2, top + 26), more, MUTED, font(30, "Regular"), "mm")


def _player(pen: ImageDraw.ImageDraw, row: Row, number: int, left: int, middle: int) -> None:
    right, face, figures = left + PANEL - 4 * PADDING, font(38, "Semibold"), font(44)
    if row.rank:
        pen.text((left, middle), str(row.rank), MUTED, face, "lm")
        left += 42
    pen.text((right, middle), row.score, INK, figures, "rm")
    name, room = legible(row.name), right - left - figures.getlength(row.score) - 12
    text = shortened(name or f"Player {number}", face, room)
    pen.text((left, middle), text, INK if name else MUTED, face, "lm")


def _card_backs(picture: Image.Image) -> None:
    card = _rounded(224, 314, 22, SURFACE)
    card.alpha_composite(_rounded(200, 290, 13, GOLD), (12, 12))
    bar = _rounded(96, 22, 11, FELT_EDGE)
    for top in 126, 166:
        card.alpha_composite(bar, (64, top))
    # Without a clear margin, the turned card's sides would be as jagged as the image's.
    card = ImageOps.expand(card, 4)
    for angle, x, y in (14, 858, 345), (1, 925, 318), (-13, 996, 338):
        turned = card.rotate(angle, Image.Resampling.BICUBIC, expand=True)
        left, top = x - turned.width // 2, y - turned.height // 2
        picture.paste("black", (left - 4, top + 5), turned.getchannel("A").point(lambda a: a // 5))
        picture.paste(turned, (left, top), turned)


def _rounded(width: int, height: int, radius: int, colour: str) -> Image.Image:
    mask = Image.new("L", (width * SMOOTHING, height * SMOOTHING))
    box = 0, 0, mask.width - 1, mask.height - 1
    ImageDraw.Draw(mask).rounded_rectangle(box, radius * SMOOTHING, fill=255)
    shape = Image.new("RGBA", (width, height), colour)
    shape.putalpha(mask.reduce(SMOOTHING))
    return shape
