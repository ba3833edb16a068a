"""Checks that any page can be put to."""

from pathlib import Path

PHONE, PHONE_ON_ITS_SIDE, DESKTOP = (360, 640), (640, 360), (1280, 720)
AXE = Path(__file__).parents[2] / "clients/web/node_modules/axe-core/axe.min.js"


async def assert_accessible(page):
    """axe-core finds nothing serious, and the page does not scroll sideways."""
    assert AXE.exists(), "axe-core is missing: run `npm ci` in clients/web"
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE.read_text())
    report = await page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })")
    serious = [
        (violation["id"], node["html"], node["failureSummary"])
        for violation in report["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
    assert not serious, serious
    assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "too wide"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)
