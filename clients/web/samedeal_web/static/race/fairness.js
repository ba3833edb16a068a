/** The seed, checked in this browser against its commitment and against the cards dealt. */

import { RANKS, SUITS } from "../board/cards.js";
/** @import { Race } from "messages" */
import { follow } from "../shell/follow.js";
import { server } from "../shell/server.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { commitmentSeen } from "./commitments.js";
import { sha256 } from "./sha256.js";

/**
 * @param {Race} race
 * @param {AbortSignal} signal
 */
export function fairnessPanel({ race, seed, commitment, source }, signal) {
  const verdict = h("div", { class: "stack tight" });
  const promised = commitmentSeen(race);
  const check = async () => {
    const { deck } = await server.ask({ type: "deal", race }, "deal");
    if (seed === null)
      return fill(verdict, h("p", {}, "The host gave this deck, so it has no seed."));
    const holds = sha256(`commit:${seed}`) === (promised ?? commitment) && deckOf(seed) === deck;
    const when = promised ? "that this browser was shown before the result" : "on record";
    fill(
      verdict,
      holds
        ? h("p", { class: "good" }, icon("shield"), " ", h("strong", {}, "Seed verified"))
        : h("p", { class: "bad" }, h("strong", {}, "The seed does not match")),
      h(
        "p",
        { class: "muted small" },
        holds
          ? `It gives these cards, and it matches the commitment ${when}.`
          : `It should give these cards and match the commitment ${when}. Do not trust this deal.`,
        source === "seed" && " The host chose it, so the game counts on no leaderboard.",
        source === "replay" && " It was a replayed deal, so the game counts on no leaderboard.",
      ),
      h(
        "dl",
        { class: "digests" },
        [h("dt", { class: "eyebrow" }, "Seed"), h("dd", {}, h("code", {}, seed))],
        [
          h("dt", { class: "eyebrow" }, "Commitment"),
          h("dd", {}, h("code", {}, promised ?? commitment)),
        ],
      ),
    );
  };
  follow(check, signal);
  const download = { class: "button small", href: `/r/${race}/record.json`, download: true };
  return h(
    "section",
    { class: "panel stack" },
    h("h2", {}, "Fair deal"),
    verdict,
    h("div", { class: "row" }, h("a", download, icon("download"), "Download the record")),
  );
}

/** @param {string} seed */
function deckOf(seed) {
  const cards = Object.keys(SUITS).flatMap((suit) => [...RANKS].map((rank) => rank + suit));
  const keyed = cards.map((card) => sha256(`${card}:${seed}`) + card).sort();
  return keyed.map((key) => key.slice(-2)).join(" ");
}
