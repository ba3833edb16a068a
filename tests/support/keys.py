"""Every key that the server may write, and why it cannot pile up.

A new key needs a line in `KEYS`, and `tests/store/test_bounds.py` must play the feature that
writes it. Each rule takes a `Key` that has no expiry, and says whether that is as it should be.
Limits are looked up at each walk, so that a test can lower them.
"""

import json
import re
from typing import NamedTuple

from samedeal_protocol.games import MODES
from samedeal_server import webhook_settings
from samedeal_server.admin.store import cases, unexamined
from samedeal_server.challenges.store import lists
from samedeal_server.coaching import store as coaching
from samedeal_server.ladder.store import runs
from samedeal_server.players import store as players
from samedeal_server.races.store import live, races, seats
from samedeal_server.store.store import Store, tag_of
from samedeal_server.tournaments import store as tournaments
from samedeal_server.webhooks import store as webhooks

SIZE = {"hash": "HLEN", "set": "SCARD", "zset": "ZCARD", "list": "LLEN", "string": "EXISTS"}
MEMBERS = {"hash": ("HKEYS",), "set": ("SMEMBERS",), "zset": ("ZRANGE", 0, -1)}
RACE, PLAYER, CUP = "sd:race:{*}", "sd:player:{*}", "sd:tournament:{*}"
CHALLENGE = "sd:challenge:{*}"


class Key(NamedTuple):
    store: Store
    name: str
    kind: str
    swept: bool
    """Whether the daily walk has been made since anything last ended or expired."""

    @property
    def tag(self):
        return tag_of(self.name)

    async def size(self):
        return await self.store.call(SIZE[self.kind], self.name)

    async def members(self):
        command, *rest = MEMBERS[self.kind]
        return await self.store.call(command, self.name, *rest)


async def expires(key):
    return False


def at_most(limit):
    async def rule(key):
        return await key.size() <= (limit() if callable(limit) else limit)

    return rule


def owned(check):
    """By the code or the id in its name."""
    return lambda key: check(key.store, key.tag)


def members(check):
    async def rule(key):
        return all([await check(key.store, member) for member in await key.members()])

    return rule


def either(*checks):
    async def check(*subject):
        return any([await each(*subject) for each in checks])

    return check


def both(*rules):
    async def rule(key):
        return all([await each(key) for each in rules])

    return rule


def has_timer(kind):
    async def check(store, subject):
        return await store.call("ZSCORE", "sd:due", f"{kind}:{subject}") is not None

    return check


def exists(name):
    return lambda store, tag: store.call("EXISTS", name.replace("*", tag))


open_race, open_challenge = has_timer("race"), has_timer("challenge")


async def played_in_a_tournament(store, code):
    race = json.loads(await store.call("HGET", races.race_key(code), "state") or "{}")
    seats = race.get("entrants", ()) if race.get("tournament") else ()
    return any(not seat["strength"] and (seat["result"] or {}).get("moved") for seat in seats)


async def open_tournament(store, code):
    """It has a timer, or a race that will give it one."""
    state = (await tournaments.load(store, code)).state
    racing = [await open_race(store, match.race) for match in state.present if match.racing]
    return any(racing) or await has_timer("tournament")(store, code)


async def played_tournament(store, code):
    state = (await tournaments.load(store, code)).state
    tables = (match for round in state.rounds for match in round.matches)
    return any([await played_in_a_tournament(store, match.race or "") for match in tables])


async def has_results(store, id):
    reads = [
        ("EXISTS", f"sd:player:{{{id}}}:career"),
        *(("ZSCORE", f"sd:board:{mode}:bankroll:all", id) for mode in MODES),
        *(("HGET", players.player_key(id), field) for field in ("total", "moderator", "locked")),
    ]
    return any(await store.batch(reads))


async def account(key):
    """Its other keys answer for themselves."""
    if sum(field.startswith("token:") for field in await key.members()) > players.MOST_TOKENS:
        return False
    tied = await key.store.call("KEYS", f"{key.name}:*")
    return await has_results(key.store, key.tag) or tied or not key.swept


async def tournaments_of_a_player(key):
    return not key.swept or await members(exists(CUP))(key)


async def pending_timer(store, timer):
    kind, _, subject = timer.partition(":")
    subjects = {"race": RACE, "bot": RACE, "offer": RACE, "challenge": CHALLENGE, "tournament": CUP}
    if kind in subjects:
        return await exists(subjects[kind])(store, subject.partition(":")[0])
    if kind == "webhook":
        return await store.call("HEXISTS", "sd:webhooks", subject)
    return subject in ("all", *MODES) or await exists(PLAYER)(store, subject)


async def has_roster(store, node):
    return await store.call("HEXISTS", "sd:rosters", node)


async def has_lease(store, player):
    return await store.call("ZSCORE", "sd:queue:leases", player) is not None


async def has_ticket(store, player):
    ticket = await store.call("HGET", "sd:queue", player)
    return ticket and await has_timer("pairing")(store, json.loads(ticket)["mode"])


async def awaits_sweep(store, _):
    return await has_timer("sweep_erased")(store, "all")


async def is_erased(store, player):
    return await store.call("ZSCORE", "sd:erased", player) is not None


kept_race = owned(either(open_race, played_in_a_tournament))
of_a_player = owned(has_results)

KEYS = {
    # These always have an expiry.
    **dict.fromkeys(
        [
            *(f"{RACE}:{part}" for part in ("watchers", "missed", "plan", "plan:*")),
            *(f"{PLAYER}:{part}" for part in ("history", "offer", "match", "rivals:*")),
            *(f"{PLAYER}:{part}" for part in ("challenges", "challenging")),
            *("sd:board:*:*:week:*", "sd:runs:*", "sd:daily:*:*", "sd:client:*"),
            *(f"sd:board:*:{name}:day:*" for name in ("best", "wins", "bankroll")),
            *("sd:activity:*", "sd:activity:*:players"),
            *(f"sd:webhook:{{*}}{part}" for part in ("", ":queue", ":failures", ":test:*")),
        ],
        expires,
    ),
    # There are only so many of these, each of a limited size.
    **dict.fromkeys(
        ["sd:format", "sd:acts:count", "sd:boards:settled-first", "sd:retention:caught-up"],
        at_most(1),
    ),
    "sd:webhooks": at_most(webhook_settings.MOST),
    "sd:clock": at_most(4),
    "sd:boards": at_most(5 * len(MODES) + 1),
    "sd:recent": at_most(lambda: live.RECENT_KEPT),
    "sd:cases": at_most(lambda: cases.MOST_CASES),
    "sd:cases:text": at_most(lambda: cases.MOST_CASES),
    "sd:acts": at_most(lambda: cases.MOST_ACTS),
    "sd:unexamined": at_most(lambda: unexamined.MOST),
    "sd:tournaments:finished": at_most(lambda: tournaments.FINISHED_LISTED),
    "sd:tournaments:scheduled": at_most(lambda: tournaments.SCHEDULED_KEPT),
    # A pool also takes back what tournaments had reserved, which is at most a deal for each table.
    **dict.fromkeys(["sd:deals:*", "sd:deals:playable:*"], at_most(32)),
    **dict.fromkeys(["sd:deals:*:*", "sd:deals:playable:*:*"], expires),
    # These last only while something is under way, which a timer or a node will end.
    "sd:due": members(pending_timer),
    "sd:live": members(open_race),
    f"{RACE}:staked": owned(open_race),
    f"{PLAYER}:races": members(open_race),
    f"{PLAYER}:tournaments": members(open_tournament),
    "sd:tournaments:open": members(open_tournament),
    "sd:tournaments:timed": members(open_tournament),
    f"{CUP}:results": owned(has_timer("tournament")),
    CHALLENGE: owned(open_challenge),
    **{
        f"{CHALLENGE}:{part}": owned(open_challenge)
        for part in ("races", "playing", "runs", "curves", "standings", "finished")
    },
    "sd:queue": members(has_lease),
    "sd:queue:leases": members(has_ticket),
    "sd:rosters": members(exists("sd:roster:{*}")),
    "sd:roster:{*}": owned(has_roster),
    "sd:erased": members(awaits_sweep),
    # These are results, which docs/settings.md lists as kept for good.
    RACE: kept_race,
    f"{RACE}:journal": kept_race,
    f"{RACE}:analysis": kept_race,
    CUP: owned(either(open_tournament, played_tournament)),
    PLAYER: account,
    f"{PLAYER}:tournaments:all": tournaments_of_a_player,
    f"{PLAYER}:career": both(owned(exists(PLAYER)), at_most(2 * len(MODES))),
    f"{PLAYER}:ratings": both(of_a_player, at_most(len(MODES))),
    f"{PLAYER}:coached:*": both(of_a_player, at_most(lambda: coaching.CHARTED)),
    f"{PLAYER}:days": of_a_player,
    f"{PLAYER}:suspended": owned(either(players.ban_of, is_erased)),
    "sd:board:*:*:all": members(has_results),
    "sd:board:*:daily:day:*": members(has_results),
}

RENEWED = {
    f"{PLAYER}:history": at_most(lambda: seats.HISTORY),
    f"{PLAYER}:challenges": at_most(lambda: lists.KEPT),
    f"{PLAYER}:challenging": members(open_challenge),
    "sd:runs:*": at_most(lambda: runs.KEPT),
    "sd:webhook:{*}:queue": at_most(lambda: webhooks.MOST_WAITING),
    "sd:webhook:{*}:failures": at_most(lambda: webhooks.FAILURES_KEPT),
}
"""Each addition to one of these puts off its expiry, so it needs a bound as well."""


def pattern_of(name):
    """The first line of `KEYS` that fits, if any. `*` stands for one part of a name."""
    expressions = {pattern: re.escape(pattern).replace(r"\*", "[^:{}]+") for pattern in KEYS}
    return next((p for p, regex in expressions.items() if re.fullmatch(regex, name)), None)


async def walk(store, *, swept=False):
    """What is wrong, by key; and the lines of `KEYS` that were met."""
    faults, met = {}, set()
    for name in await store.call("KEYS", "*"):
        life, kind = await store.batch([("PTTL", name), ("TYPE", name)])
        met.add(pattern := pattern_of(name))
        key = Key(store, name, kind, swept)
        if pattern is None:
            faults[name] = "is not declared in tests/support/keys.py"
        elif life == -1 and not await KEYS[pattern](key):
            faults[name] = "has no expiry, and is past its bound"
        elif life > 0 and pattern in RENEWED and not await RENEWED[pattern](key):
            faults[name] = "is past its bound"
    return faults, met
