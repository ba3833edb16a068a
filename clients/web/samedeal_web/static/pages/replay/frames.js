/** Where one player's boards, move by move, come from. */

/** @import { Frame } from "messages" */
import { Refusal, server } from "../../shell/server.js";

/**
 * @param {string} race
 * @param {string} player
 * @returns {Promise<Frame[]>}
 */
export async function publicFrames(race, player) {
  const response = await fetch(`/r/${race}/frames/${player}.json`).catch(() => {
    throw new Refusal("disconnected", "the connection was lost");
  });
  if (!response.ok) throw new Refusal("unavailable", await response.text());
  return (await response.json()).frames;
}

/**
 * For a moderator, while the deal is still secret.
 * @param {string} race
 * @param {string} player
 */
export async function sealedFrames(race, player) {
  /** @type {Frame[]} */
  const frames = [];
  for (let total = 1; frames.length < total; ) {
    const wanted = { race, player, offset: frames.length };
    const page = await server.ask({ type: "sealed_frames", ...wanted }, "frames");
    frames.push(...page.frames);
    total = page.total;
  }
  return frames;
}
