/** The listed races that are running now. */

/** @import { LiveRace, LiveRaces } from "messages" */
import { raceTitle } from "../../race/labels.js";
import { setTitle } from "../../shell/router.js";
import { server } from "../../shell/server.js";
import { fill, h, loadStyles } from "../../ui/dom.js";
import { formatClock, formatScore, plural } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { avatar, playerName } from "../../ui/players.js";
import { redraw } from "../../ui/redraw.js";
import { nothingLive, pollLiveRaces } from "./listing.js";

loadStyles("./live.css", import.meta.url);

/** @type {import("../../shell/router.js").Page} */
export default function show({ root, signal }) {
  setTitle("Live races");
  const [list, count] = [h("div"), h("p", { class: "muted" }, "Looking…")];
  const draw = (/** @type {LiveRaces} */ { races, total }) => {
    fill(count, `${plural(total, "public race")} under way`);
    redraw(list, [races, server.now()], () =>
      races.length ? h("div", { class: "live-races" }, races.map(card)) : nothingLive(),
    );
  };
  pollLiveRaces(draw, signal);
  root.append(
    h(
      "div",
      { class: "page" },
      h(
        "header",
        { class: "row spread" },
        h("div", {}, h("h1", {}, "Live races"), count),
        h("a", { class: "button primary", href: "/tv" }, icon("tv"), "Watch TV"),
      ),
      list,
    ),
  );
}

/** @param {LiveRace} race */
function card(race) {
  const { mode, ends_at, leaders, players, spectators, watch } = race;
  const facts = [
    plural(players, "player"),
    spectators > 0 && `${spectators} watching`,
    ends_at && `${formatClock(ends_at - server.now())} left`,
    watch === "sealed" && "scores only",
  ];
  return h(
    "a",
    { class: "panel stack tight live-race", href: `/r/${race.race}`, "data-key": race.race },
    h(
      "p",
      { class: "row spread" },
      h("span", { class: "eyebrow" }, raceTitle(race)),
      h("span", { class: "badge live" }, "Live"),
    ),
    leaders.map((leader) =>
      h(
        "p",
        { class: "leader" },
        avatar(leader),
        playerName(leader, { link: false }),
        h("strong", { class: "number" }, formatScore(mode, leader.score)),
      ),
    ),
    h("small", {}, facts.filter(Boolean).join(" · ")),
  );
}
