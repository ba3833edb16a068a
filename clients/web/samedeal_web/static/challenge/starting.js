/** The ways to a new challenge, which end on its page, and the ways to its table. */

/** @import { Challenge, CreateChallengeRequest, Request } from "messages" */
import { goTo, playDaily } from "../race/starting.js";
import { preferences } from "../shell/preferences.js";
import { navigate } from "../shell/router.js";
import { server } from "../shell/server.js";

/** @typedef {Omit<CreateChallengeRequest, "type">} Choices */

/** @param {Request} request */
async function open(request) {
  const { challenge } = await server.ask(request, "challenge");
  navigate(`/c/${challenge}`);
}

/** @param {Choices} choices */
export function challengeFriends(choices) {
  return open({
    type: "create_challenge",
    deal: preferences.deal,
    open_for: preferences.openFor,
    ...choices,
  });
}

/** @param {string} race A finished race of the player's, whose deal is public. */
export function challengeOn(race) {
  return open({ type: "create_challenge", race, open_for: preferences.openFor });
}

/** @param {string} challenge */
export function challengeBack(challenge) {
  return open({ type: "challenge_back", challenge });
}

/** @param {Challenge} challenge */
export async function play({ challenge, kind, mode }) {
  // Only this request carries the choice of a running total.
  if (kind === "daily") return playDaily(mode);
  goTo(await server.ask({ type: "play_challenge", challenge }, "race"));
}

/** @param {string} challenge */
export async function practise(challenge) {
  goTo(await server.ask({ type: "practise_challenge", challenge }, "race"));
}
