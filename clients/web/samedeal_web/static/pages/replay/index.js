/** A replay's page. */

import { navigate, setTitle } from "../../shell/router.js";
import { openReplay } from "./replay.js";
import { subjectOf } from "./subjects.js";

/** @type {import("../../shell/router.js").Page} */
export default async function show(visit) {
  const { root, query, signal } = visit;
  const subject = await subjectOf(visit);
  if (typeof subject === "string") return navigate(subject, { replace: true });
  setTitle(`Replay · ${subject.title}`);
  const replay = await openReplay(subject, signal);
  root.append(replay.element);
  if (query.has("player")) replay.goTo(subject.wanted, Number(query.get("move")));
}
