/** A race's link: its lobby, table, spectator's view or result. */

import { challengePath, isAttempt } from "../../challenge/addresses.js";
import { Feed } from "../../race/feed.js";
import { raceTitle } from "../../race/labels.js";
import { stage } from "../../race/stage.js";
import { readCode } from "../../shell/links.js";
import { navigate, setTitle } from "../../shell/router.js";

/** @type {import("../../shell/router.js").Page} */
export default async function show({ root, params, query, secrets, signal }) {
  const options = { newest: !query.has("result"), key: secrets.get("key") };
  const feed = await Feed.open(readCode(params.code), signal, options);
  feed.onChange(() => {
    const onward = belongsElsewhere(feed, query.has("result")) && challengePath(feed.race);
    if (onward) return navigate(onward, { replace: true });
    const address = `/r/${feed.code}${leadsOn(feed.race) ? "?result" : location.search}`;
    if (address !== location.pathname + location.search)
      history.replaceState(null, "", address + location.hash);
  }, signal);
  if (signal.aborted) return;
  setTitle(raceTitle(feed.race));
  stage(root, feed, signal);
}

/**
 * Whether the visitor is better served by the race's challenge, if it has one: a lobby has become
 * it, or this is somebody else's attempt. That has a result to ask for only once its deal is public.
 * @param {Feed} feed
 * @param {boolean} forResult
 */
function belongsElsewhere({ race, me, over }, forResult) {
  if (race.phase === "cancelled") return true;
  return isAttempt(race) && !me && !(forResult && over && race.opens_at === null);
}

/**
 * Whether the race's plain link may come to lead to a rematch, and not to this result.
 * @param {import("messages").Race} race
 */
function leadsOn({ phase, kind }) {
  return phase === "over" && (kind === "casual" || kind === "quick");
}
