/** Before a race: the link to share, the seats, and who is ready. */

import { nameForm } from "../shell/name.js";
/** @import { Race, Racer } from "messages" */
/** @import { Scene } from "./scene.js" */
import { preferences } from "../shell/preferences.js";
import { navigate } from "../shell/router.js";
import { server } from "../shell/server.js";
import { action, toggle } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { formatClock, plural } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { Pager } from "../ui/pager.js";
import { avatar, playerName, seatColour } from "../ui/players.js";
import { redraw } from "../ui/redraw.js";
import { sharePanel } from "../ui/share.js";
import { attempt } from "../ui/toast.js";
import { raceTitle } from "./labels.js";
import { refusals } from "./offer.js";
import { rulesList } from "./rules.js";

const PAGE = 8;
const UNDO = { free: "Free undo", safe: "Safe undo", off: "No undo" };
const WATCH = { open: "Open to spectators", fog: "Fog for spectators", sealed: "Boards sealed" };
const DEAL = { playable: "Playable deal", winnable: "Winnable deal", any: "Any deal" };
const SOURCE = {
  seed: "The host's own seed",
  deck: "The host's own deck",
  replay: "A replayed deal",
};

/** @type {Scene} */
export function lobby({ feed, signal }) {
  const { mode, settings, source, previous } = feed.race;
  const [heading, seats, buttons, hosting] = [
    h("h2"),
    h("ul", { class: "seats" }),
    h("div", { class: "stack tight" }),
    h("div"),
  ];
  const [welcome, invite] = [h("p"), h("h2")];
  const later = playLater(feed.code);
  const invitation = h(
    "section",
    { class: "panel stack invitation" },
    invite,
    sharePanel(`/r/${feed.code}`, feed.code),
    hosting,
    later,
    h(
      "a",
      { class: "small", href: `/r/${feed.code}/broadcast`, target: "_blank" },
      "Broadcast view",
    ),
  );
  const pager = new Pager(PAGE, () => feed.look(pager.window));
  feed.look(pager.window);
  /** @type {Race | undefined} */
  let drawn;
  feed.onChange(() => {
    const { race } = feed;
    if (race === drawn) return;
    drawn = race;
    const taken = feed.size;
    const free = race.settings.seats - taken;
    const listed = pager.rows(race.players, race.excerpt, {
      kept: ({ id }) => id === server.me.id,
    });
    pager.show(race.excerpt);
    const isHost = race.host === server.me.id;
    invitation.classList.toggle("first", isHost && taken === 1 && !previous);
    invitation.classList.toggle("own", isHost);
    const host = inviter(race, free);
    welcome.hidden = !host;
    fill(welcome, host && [h("bdi", {}, host.name), " invites you to race on the same cards."]);
    fill(invite, free > 0 ? "Invite your rivals" : "Invite others to watch");
    later.hidden = !isHost || taken > 1 || Boolean(previous) || race.kind !== "casual";
    fill(heading, `${taken} of ${plural(race.settings.seats, "seat")} taken`);
    redraw(seats, [race.version, listed.map(({ id }) => id)], () => [
      listed.map((player, seat) => seatRow(race, player, player.seat ?? seat)),
      free > 0 && freeSeats(race, free),
    ]);
    const refused = race.offer && refusals(race.offer);
    redraw(buttons, race.version, () => [
      refused && h("p", { class: "note", role: "status" }, refused),
      choices(race, taken),
    ]);
    const list = (/** @type {boolean} */ listed) =>
      attempt(() => server.ask({ type: "set_listed", race: race.race, listed }));
    redraw(
      hosting,
      race.version,
      () => isHost && toggle("List among the live races", race.settings.listed, list),
    );
  }, signal);

  const facts = [
    source === "server" ? DEAL[settings.deal] : SOURCE[source],
    settings.time_limit ? `${formatClock(settings.time_limit * 1000)} on the clock` : "No clock",
    ...(previous ? ["Not rated"] : []),
    UNDO[settings.undo],
    WATCH[settings.watch],
  ];
  return h(
    "div",
    { class: "page lobby" },
    h(
      "header",
      { class: "stack tight" },
      h("h1", {}, previous ? "Rematch · " : "", raceTitle(feed.race)),
      welcome,
      h(
        "p",
        { class: "row facts" },
        facts.map((fact) => h("span", { class: "badge" }, fact)),
      ),
    ),
    h(
      "div",
      { class: "columns" },
      h(
        "div",
        { class: "stack" },
        h("section", { class: "panel felt stack" }, heading, buttons, pager.element, seats),
        h(
          "section",
          { class: "panel stack tight naming" },
          nameForm(),
          h("details", {}, h("summary", {}, "How to play"), rulesList(mode)),
          previous && h("a", { href: `/r/${previous}?result` }, "The last race's result"),
        ),
      ),
      invitation,
    ),
  );
}

/**
 * The host, for a reader who has a seat or can take one.
 * @param {Race} race
 * @param {number} free
 */
function inviter({ kind, host, players, previous, removed }, free) {
  const { id: me } = server.me;
  const hasRoom = players.some(({ id }) => id === me) || (free > 0 && !removed?.includes(me));
  const invited = kind === "casual" && !previous && host !== me && hasRoom;
  return invited ? players.find(({ id }) => id === host) : undefined;
}

/**
 * The race's own page goes on to the challenge, for the host as for anyone who has the link.
 * @param {string} race
 */
function playLater(race) {
  const convert = () =>
    server.ask({ type: "lobby_to_challenge", race, open_for: preferences.openFor });
  return h(
    "div",
    { class: "note stack tight" },
    h(
      "p",
      {},
      "Nobody here? Play now, and they can race your game later. The link you sent will still work.",
    ),
    action([icon("swords"), "Make it a challenge"], convert),
  );
}

/**
 * @param {Race} race
 * @param {Racer} player
 * @param {number} seat
 */
function seatRow({ race, host, previous }, player, seat) {
  const remove = () => server.ask({ type: "remove_player", race, player: player.id });
  const label = {
    class: "button quiet small",
    "aria-label": `Remove ${player.name}`,
    "data-key": `remove ${player.id}`,
  };
  return h(
    "li",
    {},
    avatar(player, seatColour(seat)),
    h(
      "span",
      { class: "who" },
      playerName(player),
      player.id === host && h("span", { class: "badge host" }, "host"),
      player.wins > 0 && h("span", { class: "badge" }, plural(player.wins, "win")),
    ),
    player.ready
      ? h("span", { class: "state good" }, icon("check"), " ready")
      : h("span", { class: "state muted" }, previous ? "not accepted" : "not ready"),
    host === server.me.id && player.id !== host && action(icon("close"), remove, label),
  );
}

/**
 * @param {Race} race
 * @param {number} free
 */
function freeSeats({ race, host }, free) {
  const addBot = () => server.ask({ type: "add_bot", race, strength: preferences.strength });
  return h(
    "li",
    { class: "free" },
    h("span", { class: "muted" }, plural(free, "free seat")),
    host === server.me.id &&
      action([icon("bot"), "Add a bot"], addBot, { class: "button small", "data-key": "bot" }),
  );
}

/**
 * @param {Race} race
 * @param {number} taken
 */
function choices({ race, host, players, settings, previous, removed, excerpt }, taken) {
  const me = players.find(({ id }) => id === server.me.id);
  if (removed?.includes(server.me.id)) {
    const words = "The host removed you from this race. You can stay to watch it.";
    return h("p", { class: "note", role: "status" }, words);
  }
  // A rematch starts only for those who have accepted, and an excerpt may not list them.
  const rivals = !previous || excerpt || players.some(({ id, ready }) => ready && id !== host);
  if (!me && taken >= settings.seats) {
    return h("p", { class: "note" }, "Every seat is taken. Stay here to watch the race.");
  }
  const sitDown = async () => {
    if (!me) await server.ask({ type: "join", race });
    await server.ask({ type: "ready", race, ready: !me?.ready });
  };
  const leave = async () => {
    await server.ask({ type: "leave", race });
    navigate("/");
  };
  const waiting =
    taken < settings.seats ? "Waiting for the seats to fill." : "Waiting for the others.";
  return [
    action(me?.ready ? "Wait, not yet" : "Ready", sitDown, {
      class: me?.ready ? "button large" : "button primary large",
      "data-key": "ready",
    }),
    h(
      "div",
      { class: "row" },
      h(
        "p",
        { class: "muted small grow", role: "status" },
        me?.ready ? waiting : "The race starts when everyone is ready.",
      ),
      me &&
        host === me.id &&
        taken > 1 &&
        rivals &&
        action("Start now", () => server.ask({ type: "start", race }), {
          class: "button small",
          "data-key": "start",
        }),
      me && action("Leave", leave, { class: "button small", "data-key": "leave" }),
    ),
  ];
}
