/** The list of tournaments, the form for a new one, a tournament's page and its projector view. */

import { fill, loadStyles } from "../../ui/dom.js";
import { problem } from "../../ui/problem.js";
import { showForm } from "./create.js";
import { showList } from "./list.js";
import { showTournament } from "./page.js";
import { showProjector } from "./projector.js";

loadStyles("./tournaments.css", import.meta.url);
loadStyles("./leagues-and-arenas.css", import.meta.url);
loadStyles("./projector.css", import.meta.url);

/** @type {import("../../shell/router.js").Page} */
export default function show(visit) {
  const { code, rest } = visit.params;
  if (!rest) return code ? showTournament(visit) : showList(visit);
  if (code && rest === "projector") return showProjector(visit);
  if (!code && rest === "new") return showForm(visit);
  fill(visit.root, problem("No such page", "Check the link, or start from home."));
}
