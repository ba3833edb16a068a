/** The leaderboards, a player's page and quick match. */

import { loadStyles } from "../../ui/dom.js";
import { showLeaderboards } from "./leaderboards.js";
import { showProfile } from "./profile.js";
import { showQuickMatch } from "./quick.js";

loadStyles("./ladder.css", import.meta.url);

/** @type {import("../../shell/router.js").Page} */
export default function show(visit) {
  if (visit.path === "/quick") return showQuickMatch(visit);
  return visit.path === "/leaderboards" ? showLeaderboards(visit) : showProfile(visit);
}
