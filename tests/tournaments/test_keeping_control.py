"""Approving entries, replacing a leaked link, and running a tournament again."""

import asyncio

from tests.support.tournaments import by_player, next_race, organise, play_rounds
from tests.support.wire import cards_in


async def test_an_applicant_waits_for_the_organiser_who_may_decline_them(
    node, ana, bo, cy, connect
):
    code = (await organise(ana, [ana], start=False, approval=True))["tournament"]
    gone = await connect(node)
    for player in bo, cy, cy, gone:
        waiting = await player.ok("join_tournament", tournament=code)
    assert (waiting["applicants"], list(by_player(waiting, "rank"))) == (
        [bo.id, cy.id, gone.id],
        [ana.id],
    )
    await gone.ok("leave_tournament", tournament=code)
    for player, own in (ana, [code]), (bo, [code]), (gone, []):
        assert [row["tournament"] for row in (await player.ok("tournaments"))["mine"]] == own
    await bo.refused("not_allowed", "applicants", tournament=code)
    await bo.refused("not_allowed", "decide_entry", tournament=code, player=bo.id, admit=True)
    await ana.refused("not_found", "decide_entry", tournament=code, player=gone.id, admit=True)
    assert [p["name"] for p in (await ana.ok("applicants", tournament=code))["players"]] == [
        "Bo",
        "Cy",
    ]

    for player, admit in [(bo, True), (cy, False)] * 2:
        decided = await ana.ok("decide_entry", tournament=code, player=player.id, admit=admit)
    assert (set(by_player(decided, "rank")), decided.get("waiting")) == ({ana.id, bo.id}, None)
    await cy.wait("tournament", removed=[cy.id])
    await cy.refused("not_allowed", "join_tournament", tournament=code)
    await ana.ok("set_approval", tournament=code, required=False)
    assert gone.id in by_player(await gone.ok("join_tournament", tournament=code), "rank")


async def test_an_applicant_who_is_erased_waits_no_more(node, ana, bo):
    code = (await organise(ana, start=False, approval=True))["tournament"]
    await bo.ok("join_tournament", tournament=code)
    waiting = await ana.wait("tournament", waiting=1)
    await bo.ok("erase_me", confirm=bo.id)
    await ana.until(lambda m: m.get("version", 0) > waiting["version"] and not m.get("waiting"))


async def test_a_crowd_of_applicants_is_sent_only_their_own_place(node, ana, connect):
    code = (await organise(ana, start=False, approval=True))["tournament"]
    for player in [await connect(node, protocol=2) for _ in range(20)]:
        shown = await player.ok("join_tournament", tournament=code)
    assert (shown["applicants"], shown["waiting"]) == ([player.id], 20)


async def test_a_replaced_link_stops_working_even_for_whoever_is_using_it(
    node, ana, bo, cy, connect
):
    created = await organise(ana, [ana, bo], watch="sealed", idle_limit=3600)
    code, race = created["tournament"], await next_race(bo)
    await cy.ok("recover_tournament", tournament=code, key=created["recovery_key"])
    fresh = await ana.ok("replace_key", tournament=code, which="recovery")
    await cy.refused("not_allowed", "cancel_tournament", tournament=code)
    await cy.refused("not_allowed", "replace_key", tournament=code, which="caster")
    await cy.refused(
        "not_allowed", "recover_tournament", tournament=code, key=created["recovery_key"]
    )
    await (await connect(node)).ok("recover_tournament", tournament=code, key=fresh["recovery_key"])

    await cy.ok("watch", race=race, key=created["caster_key"])
    await cy.wait("board", player=bo.id)
    key = (await ana.ok("replace_key", tournament=code, which="caster"))["caster_key"]
    seen = len(cy.seen)
    await bo.play(race, "d")
    await cy.scored(race, bo, seq=1)
    await cy.refused("not_allowed", "watch", race=race, key=created["caster_key"])
    assert cards_in(cy.seen[seen:]) == set()
    await cy.ok("watch", race=race, key=key)
    await cy.wait("board", player=bo.id, seq=1)


async def test_running_it_again_makes_one_lobby_that_the_players_are_shown(
    node, ana, bo, cy, connect
):
    first = await organise(ana, [ana, bo], format="series", rounds=1, time_limit=777)
    code = first["tournament"]
    await ana.refused("wrong_phase", "rerun_tournament", tournament=code)
    await play_rounds(code, {ana: 1, bo: 3})
    tabs = ana, await connect(node, token=ana.token)
    both = await asyncio.gather(*(tab.ok("rerun_tournament", tournament=code) for tab in tabs))
    (again,) = {reply["tournament"] for reply in both}
    assert sorted(bool(reply["recovery_key"]) for reply in both) == [False, True]
    for field in "name", "format", "mode", "settings", "rounds", "pause", "organisers":
        assert both[0][field] == first[field]
    assert (both[0]["phase"], both[0]["standings"], both[0]["previous"]) == ("lobby", [], code)
    await bo.wait("tournament", tournament=code, next=again)

    own = await cy.ok("rerun_tournament", tournament=code)
    assert (own["organisers"], own["tournament"] != again) == ([cy.id], True)
    assert (await bo.ok("watch_tournament", tournament=code))["next"] == again
