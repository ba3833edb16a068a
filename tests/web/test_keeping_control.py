"""Approving entries, replacing private links and running a tournament again, in a browser."""

import re

from playwright.async_api import expect

from tests.support.tournaments import organise
from tests.web.browsing import PHONE, assert_accessible, button
from tests.web.challenging import heading


async def test_entries_wait_for_the_organisers_word(node, visit, ana, bo, cy):
    host = await visit(node, "/tournaments/new", size=PHONE)
    await host.get_by_label("Name").fill("Members only")
    await host.get_by_role("switch", name="Approve each entry").check()
    await button(host, "Create tournament").click()
    await expect(heading(host)).to_have_text("Members only")
    code = host.url[-6:]
    hers, his = [await visit(node, f"/t/{code}", size=PHONE, player=p) for p in (ana, bo)]
    for page in hers, his:
        await button(page, "Ask to enter").click()
        await expect(page.get_by_text("You have asked to enter.")).to_be_visible()
    await hers.reload()
    await expect(hers.get_by_text("You have asked to enter.")).to_be_visible()
    await expect(host.get_by_role("heading", name="2 waiting for approval")).to_be_visible()
    for page in host, hers:
        await assert_accessible(page)

    await button(host, "Admit Ana").dblclick()
    await expect(hers.get_by_text("You are in.")).to_be_visible()
    await button(host, "Decline Bo").click()
    await button(host, "Decline").click()
    await expect(his.get_by_text("The organiser has declined your entry.")).to_be_visible()
    await expect(host.get_by_text("waiting for approval")).to_have_count(0)

    await cy.ok("watch_tournament", tournament=code)
    await host.get_by_role("switch", name="Approve each entry").uncheck()
    await cy.until(lambda m: m["type"] == "tournament" and not m.get("approval"))
    await cy.ok("join_tournament", tournament=code)
    await expect(host.get_by_role("rowheader")).to_have_text(["Ana", "Cy"])


async def test_a_leaked_link_is_replaced_and_the_new_one_kept(node, connect, visit, ana, bo, cy):
    created = await organise(ana, [cy, await connect(node)], idle_limit=600)
    code, keys = (
        created["tournament"],
        "organiser={recovery_key}&key={caster_key}".format(**created),
    )
    thief = await visit(node, f"/t/{code}#{keys}", player=bo)
    await expect(button(thief, "Private links")).to_be_visible()
    host = await visit(node, f"/t/{code}", size=PHONE, player=ana)
    await button(host, "Private links").click()
    for which in "recovery", "caster":
        await button(host, f"Replace the {which} link").click()
        await button(host, "Replace").click()
        await expect(host.get_by_text(f"The {which} link is new.")).to_be_visible()
    await assert_accessible(host)
    await expect(button(thief, "Private links")).to_have_count(0)
    await thief.get_by_role("link", name="Watch").click()
    await expect(thief.get_by_text("This caster's link does not work now")).to_be_visible()
    await thief.go_back()
    await expect(thief.get_by_role("link", name="Watch")).not_to_have_attribute(
        "href", re.compile("key")
    )

    await host.reload()
    await button(host, "Private links").click()
    recovery = await host.get_by_label("Recovery link").input_value()
    caster = await host.get_by_label("Caster link").input_value()
    assert created["caster_key"] not in caster
    assert caster.endswith((await ana.ok("watch_tournament", tournament=code))["caster_key"])
    await bo.ok("recover_tournament", tournament=code, key=recovery.partition("=")[2])


async def test_a_player_runs_a_copy_and_an_old_link_leads_to_the_newest(node, visit, ana, bo):
    first = (await organise(ana, [ana, bo]))["tournament"]
    await ana.ok("end_tournament", tournament=first)
    await ana.wait("tournament", tournament=first, phase="over")
    page = await visit(node, f"/t/{first}", size=PHONE, player=bo)
    await button(page, "Run it again").click()
    await button(page, "Create it").click()
    await expect(button(page, "Start now")).to_be_visible()

    await page.go_back()
    second = (await ana.ok("rerun_tournament", tournament=first))["tournament"]
    await ana.ok("cancel_tournament", tournament=second)
    third = (await ana.ok("rerun_tournament", tournament=second))["tournament"]
    await page.get_by_role("link", name="Go to the new one").click()
    await expect(page).to_have_url(f"{node.url}/t/{third}")
    await page.go_back()
    await expect(page).to_have_url(f"{node.url}/t/{first}")
