/** A race or a tournament for a stream. It has no controls, and finds the next race by itself. */

import { readCode } from "../../shell/links.js";
import { fillScreen } from "../../shell/router.js";
import { fill, loadStyles } from "../../ui/dom.js";
import { Director } from "./director.js";
import { Screen } from "./screen.js";

loadStyles("./broadcast.css", import.meta.url);

/** @type {import("../../shell/router.js").Page} */
export default function show({ root, params, query, secrets, signal }) {
  const screen = new Screen(query.get("overlay"), signal);
  fill(root, screen.element);
  fillScreen(true);
  const director = new Director(screen, secrets.get("key"), signal);
  if (params.kind === "t") director.followTournament(readCode(params.code));
  else director.followRace(readCode(params.code));
}
