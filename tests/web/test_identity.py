"""An identity that lasts, and what the settings do with it."""

import json

from playwright.async_api import expect

from tests.support.wire import eventually
from tests.web.browsing import PHONE, assert_accessible, button


def named(page, name):
    return page.get_by_role("button", name=f"Settings for {name}")


async def token_in(page):
    return json.loads(await page.evaluate("localStorage.getItem('samedeal.token')"))


async def cookie_holds(page, token):
    async def held():
        return token in [cookie["value"] for cookie in await page.context.cookies()]

    await eventually(held)


async def test_the_cookie_outlasts_storage_and_tabs_follow_a_switch(node, ana, bo, visit):
    page = await visit(node, "/live", player=ana)
    await cookie_holds(page, ana.token)
    assert await page.evaluate("document.cookie") == ""
    await page.evaluate("localStorage.clear()")
    await page.reload()
    await named(page, "Ana").wait_for()
    tab = await page.context.new_page()
    await tab.goto(f"/#token={bo.token}")
    await button(tab, "Switch").click()
    await named(page, "Bo").wait_for()
    await cookie_holds(page, bo.token)


async def test_a_kept_name_that_is_now_refused_does_not_bar_a_guest(start_node, visit, tmp_path):
    (tmp_path / "words").write_text("rat")
    page = await visit(await start_node(refused_words=tmp_path / "words"), "/healthz")
    await page.evaluate("""localStorage.setItem('samedeal.name', '"Rat"')""")
    await page.goto("/live")
    await named(page, "").click()
    await page.get_by_label("Your name").fill("R4t")
    await page.keyboard.press("Enter")
    await page.get_by_text("this server does not allow").wait_for()


async def test_the_code_signing_out_the_download_and_erasing(node, ana, bo, visit):
    page = await visit(node, "/live", player=ana, size=PHONE)
    other = await visit(node, "/live", player=ana)
    await named(other, "Ana").wait_for()
    addresses = []
    page.on("request", lambda request: addresses.append(request.url))
    await named(page, "Ana").click()
    await page.get_by_text("Play as yourself on another device").click()
    await button(page, "Show its QR code").click()
    await expect(page.get_by_role("img", name="QR code of your private link")).to_be_visible()
    await assert_accessible(page)
    await page.keyboard.press("Escape")

    await page.get_by_text("Your devices and data").click()
    await button(page, "Sign out other devices").click()
    await button(page, "Sign them out").click()
    await other.get_by_text("This device was signed out").wait_for()
    await expect(named(other, "Ana")).to_have_count(0)
    token = await token_in(page)
    assert token != ana.token
    await cookie_holds(page, token)

    async with page.expect_download() as saved:
        await button(page, "Download your data").click()
    data = json.loads((await (await saved.value).path()).read_text())
    assert data["profile"]["player"]["id"] == ana.id

    await button(page, "Erase yourself").click()
    await button(page, "Erase for good").click()
    await page.get_by_text("You have been erased").wait_for()
    await expect(named(page, "Ana")).to_have_count(0)
    assert not (await token_in(page)).startswith(ana.id)
    assert [url for url in addresses if ana.token in url or token in url] == []
