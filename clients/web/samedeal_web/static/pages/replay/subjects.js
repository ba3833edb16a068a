/** What a replay can be of: one race, or a challenge, whose attempts are a race each. */

/** @import { Curve } from "../../race/feed.js" */
/** @import { KnownField } from "../../race/field.js" */
/** @import { Visit } from "../../shell/router.js" */
import { ChallengeFeed } from "../../challenge/feed.js";
import { challengeTitle } from "../../challenge/words.js";
import { MODES } from "../../games/index.js";
import { Feed } from "../../race/feed.js";
import { raceTitle } from "../../race/labels.js";
import { readCode } from "../../shell/links.js";
import { server } from "../../shell/server.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";

/**
 * @typedef {object} Subject
 * @property {KnownField} field
 * @property {string} title
 * @property {number} duration The least that the timeline spans.
 * @property {string} wanted A player whose board is shown at first.
 * @property {(player: string) => string} raceOf
 * @property {() => Promise<Map<string, Curve>>} leadersCurves The best scores over time.
 * @property {string} [forecastOf] Its race, if it is one and has a forecast.
 * @property {HTMLElement[]} links
 * @property {boolean} [sealed] Its deal is still secret, and the reader is a moderator.
 */

const SMALL = { class: "button small" };

/**
 * @param {Visit} visit
 * @returns {Promise<Subject | string>} With nothing to show yet, the address that says why.
 */
export function subjectOf({ params, query, signal }) {
  const wanted = query.get("player") ?? "";
  return params.challenge
    ? attempts(readCode(params.challenge), wanted, signal)
    : oneRace(readCode(params.code), wanted, signal);
}

/**
 * @param {string} asked
 * @param {string} wanted
 * @param {AbortSignal} signal
 * @returns {Promise<Subject | string>}
 */
export async function oneRace(asked, wanted, signal) {
  const players = /^\w{1,64}$/.test(wanted) ? [wanted] : [];
  const field = await Feed.open(asked, signal, { players });
  const { code, race, elapsed: duration } = field;
  if (race.phase !== "over" || !(race.mode in MODES)) return `/r/${code}`;
  const sealed = race.opens_at !== null;
  if (sealed && !server.welcome.moderator) return `/r/${code}?result`;
  const record = { ...SMALL, href: `/r/${code}/record.json`, download: true };
  const links = [
    h("a", { ...SMALL, href: `/r/${code}?result` }, icon("flag"), "Result"),
    sealed
      ? h("a", { ...SMALL, href: "/moderation" }, icon("shield"), "Moderation")
      : h("a", record, icon("download"), "Download the record"),
  ];
  const leadersCurves = async () => {
    const { players } = await server.ask({ type: "progress", race: code }, "progress");
    return new Map(players.map(({ id, points }) => [id, /** @type {Curve} */ (points)]));
  };
  const [title, forecastOf] = [raceTitle(race), sealed ? undefined : code];
  return {
    field,
    title,
    duration,
    wanted,
    raceOf: () => code,
    leadersCurves,
    forecastOf,
    links,
    sealed,
  };
}

/**
 * @param {string} challenge
 * @param {string} wanted
 * @param {AbortSignal} signal
 */
async function attempts(challenge, wanted, signal) {
  const field = await ChallengeFeed.open({ challenge }, signal);
  const { opens_at, against } = field.challenge;
  const href = `/c/${field.code}`;
  if (opens_at !== null || field.size === 0 || !(field.mode in MODES)) return href;
  return {
    field,
    title: challengeTitle(field.challenge),
    duration: 0,
    wanted: wanted || (against?.player.id ?? ""),
    raceOf: (/** @type {string} */ player) => field.known.get(player)?.race ?? "",
    leadersCurves: async () => new Map(),
    links: [h("a", { ...SMALL, href }, icon("flag"), "Standings")],
  };
}
