/** A race's link: its lobby, table, spectator's view or result. */

import { Feed } from "../../race/feed.js";
import { raceTitle } from "../../race/labels.js";
import { stage } from "../../race/stage.js";
import { setTitle } from "../../shell/router.js";
import { readCode } from "../../ui/format.js";

/** @type {import("../../shell/router.js").Page} */
export default async function show({ root, params, query, secrets, signal }) {
  const options = { newest: !query.has("result"), key: secrets.get("key") };
  const feed = await Feed.open(readCode(params.code), signal, options);
  feed.onChange(() => {
    const address = `/r/${feed.code}${leadsOn(feed.race) ? "?result" : location.search}`;
    if (address !== location.pathname + location.search)
      history.replaceState(null, "", address + location.hash);
  }, signal);
  setTitle(raceTitle(feed.race));
  stage(root, feed, signal);
}

/**
 * Whether the race's plain link may come to lead to a rematch, and not to this result.
 * @param {import("messages").Race} race
 */
function leadsOn({ phase, kind }) {
  return phase === "over" && (kind === "casual" || kind === "quick");
}
