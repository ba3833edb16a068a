/** What can be done from a result: a rematch, another deal, the replay, and sharing it. */

/** @import { Feed } from "./feed.js" */
import { challengePath } from "../challenge/addresses.js";
import { challengeOn, practise } from "../challenge/starting.js";
import { server } from "../shell/server.js";
import { action } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { shareLink } from "../ui/share.js";
import { isTrial } from "./labels.js";
import { offerInWords, refusals } from "./offer.js";
import { goTo, playAgain, playSolo, tryAgain } from "./starting.js";

const MAIN = { class: "button primary large", "data-key": "next" };

/**
 * @param {string} href
 * @param {string} words
 */
const link = (href, words, attributes = { class: "button" }) =>
  h("a", { ...attributes, href }, words);

/** @param {Feed} feed */
export function nextSteps(feed) {
  const { race, mode, kind, offer, opens_at, seed } = feed.race;
  const origin = challengePath(feed.race);
  const practised = feed.me && origin;
  const news = offer && offer.state !== "started" && `${offerInWords(offer)} ${refusals(offer)}`;
  return [
    feed.me && news && h("p", { class: "note", role: "status" }, news),
    h("div", { class: "row" }, mainSteps(feed)),
    h(
      "div",
      { class: "row other-steps" },
      kind === "quick" && feed.me && link(`/quick?mode=${mode}`, "New rival"),
      opens_at === null && [
        h("a", { class: "button", href: `/r/${race}/replay` }, icon("play"), "Watch the replay"),
        !practised && action([icon("restart"), "Replay this deal"], () => playAgain(race)),
      ],
      feed.me &&
        seed &&
        !origin &&
        !isTrial(feed.race) &&
        action([icon("swords"), "Challenge a friend"], () => challengeOn(race), {
          "data-key": "challenge",
        }),
      feed.me &&
        isTrial(feed.race) &&
        action([icon("undo"), "Try again"], () => tryAgain(feed.race)),
      practised && link(practised, "Back to the standings"),
      action([icon("share"), "Share"], () => shareLink(`/r/${race}?result`)),
    ),
  ];
}

/** @param {Feed} feed */
function mainSteps({ race: picture, me, solo }) {
  const { race, mode, challenge, rematch, offer, tournament } = picture;
  const origin = challengePath(picture);
  if (tournament) return link(`/t/${tournament}`, "Back to the standings", MAIN);
  if (me && challenge) return action("Practise again", () => practise(challenge), MAIN);
  if (origin) return link(origin, "See the standings", MAIN);
  if (rematch && (!me || solo || offer?.state === "started" || offer?.by.id === me.id))
    return link(`/r/${rematch}`, "On to the rematch", MAIN);
  if (!me) return null;
  if (solo) return action("New deal", () => playSolo({ mode }), MAIN);
  const accept = async () => goTo(await server.ask({ type: "rematch", race }, "race"));
  if (!rematch || offer?.declined.some(({ id }) => id === me.id))
    return action("Rematch", accept, MAIN);
  const decline = () => server.ask({ type: "leave", race: rematch });
  return [
    action("Accept the rematch", accept, MAIN),
    action("Decline", decline, { class: "button large" }),
  ];
}
