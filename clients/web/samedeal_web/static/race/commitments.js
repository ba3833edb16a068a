/** The commitments that this browser saw before play, to hold the server to afterwards. */

import { keep, recall } from "../shell/storage.js";

const KEPT = 20;

/** @returns {[race: string, commitment: string][]} */
function seen() {
  return recall("commitments", []);
}

/** @param {import("messages").Race} race */
export function noteCommitment({ race, commitment, phase }) {
  if (!commitment || phase === "over" || commitmentSeen(race)) return;
  keep("commitments", [...seen(), [race, commitment]].slice(-KEPT));
}

/** @param {string} code */
export function commitmentSeen(code) {
  return seen().find(([race]) => race === code)?.[1];
}
