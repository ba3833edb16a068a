/** How the offer of a rematch stands, in words. */

/** @import { Offer } from "messages" */
import { server } from "../shell/server.js";

/** @param {{ id: string, name: string }} player */
const who = ({ id, name }) => (id === server.me.id ? "You" : name);

/** @param {Offer} offer */
export function refusals({ declined }) {
  const names = new Intl.ListFormat("en-GB").format(declined.map(who));
  return names && `${names} declined the rematch.`;
}

/** @param {Offer} offer */
export function offerInWords({ by, state }) {
  const words = {
    open: `${who(by)} offered a rematch.`,
    started: "",
    withdrawn: `${who(by)} withdrew the offer of a rematch.`,
    gone: `${who(by)} went offline, so the offer of a rematch lapsed.`,
    elsewhere: `${who(by)} started something else, so the offer of a rematch lapsed.`,
    expired: "The offer of a rematch waited too long, and lapsed.",
  };
  return words[state] ?? "The offer of a rematch lapsed.";
}
