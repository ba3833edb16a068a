"""Draws the home screen's PNG icons from `icon.svg`. Run it after changing that; needs Chromium."""

import io
import shutil

from PIL import Image
from playwright.sync_api import sync_playwright

from samedeal_web import SITE

GREEN = "#14614a"
"""The drawing's own background."""
ICONS = {
    "192": (192, 1.0, "transparent"),
    "512": (512, 1.0, "transparent"),
    # Android may cut away all but a circle of four fifths of the width.
    "maskable": (512, 0.8, GREEN),
    # iOS rounds the corners itself, and paints any clear ones black.
    "apple": (180, 1.0, GREEN),
}
"""Each with its width, the drawing's share of that, and what lies behind."""


def main() -> None:
    drawing = (SITE / "icon.svg").read_text("utf-8")
    (SITE / "icons").mkdir(exist_ok=True)
    with sync_playwright() as playwright:
        chromium = shutil.which("chromium") or shutil.which("chromium-headless-shell")
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        for name, (size, share, behind) in ICONS.items():
            page.set_viewport_size({"width": size, "height": size})
            style = f"body {{ margin: 0; background: {behind} }} svg {{ scale: {share} }}"
            page.set_content(f"<style>{style}</style>{drawing.strip()}")
            icon = Image.open(io.BytesIO(page.screenshot(omit_background=True)))
            icon.quantize(128).save(SITE / "icons" / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
