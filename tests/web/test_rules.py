"""The rules dialog."""

import pytest
from playwright.async_api import expect

from tests.support.wire import race_between
from tests.web.browsing import PHONE, assert_accessible, button
from tests.web.playing import sit


@pytest.mark.parametrize(
    ("mode", "tip"),
    [
        ("aces-up-strict", "Of two Aces, move the one that uncovers a discard."),
        ("vegas-1", "The stock does not come round again."),
    ],
)
async def test_it_gives_the_tips_of_the_mode_that_is_played(node, ana, visit, mode, tip):
    page = await sit(visit, node, ana, await race_between(ana, mode=mode), size=PHONE)
    await button(page, "Rules").click()
    tips = page.get_by_role("dialog").locator("h3:text('Playing well') + ul li")
    await expect(tips).to_have_count(3)
    await expect(tips.last).to_contain_text(tip)
    await assert_accessible(page)
