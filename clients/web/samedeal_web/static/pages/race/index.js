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
  history.replaceState(null, "", `/r/${feed.code}${location.search}${location.hash}`);
  setTitle(raceTitle(feed.race));
  stage(root, feed, signal);
}
