/** A finished race or challenge again: every board on one timeline, with the solver's turning points. */

/** @import { Review } from "messages" */
import { pilesOf } from "../../games/index.js";
import { describe } from "../../play/moves.js";
import { followAnalysis, reviewInWords } from "../../race/analysis.js";
import { Boards } from "../../race/boards.js";
import { navigate, setTitle } from "../../shell/router.js";
import { fill, h, loadStyles, write } from "../../ui/dom.js";
import { seatColour } from "../../ui/players.js";
import { attempt } from "../../ui/toast.js";
import { publicFrames, sealedFrames } from "./frames.js";
import { subjectOf } from "./subjects.js";
import { Timeline } from "./timeline.js";
import { transport } from "./transport.js";

loadStyles("../../race/race.css", import.meta.url);
loadStyles("./replay.css", import.meta.url);

/** @type {import("../../shell/router.js").Page} */
export default async function show(visit) {
  const { root, query, signal } = visit;
  const subject = await subjectOf(visit);
  if (typeof subject === "string") return navigate(subject, { replace: true });
  const { field: feed, wanted, raceOf, sealed } = subject;
  const title = `Replay · ${subject.title}`;
  setTitle(title);
  const nameOf = (/** @type {string} */ id) => feed.known.get(id)?.name;
  const framesIn = sealed ? sealedFrames : publicFrames;
  const timeline = new Timeline((id) => framesIn(raceOf(id), id), subject.duration);
  const boards = new Boards(feed, signal, () => attempt(load), wanted);
  const standings = boards.crowded && boards.picker(true);
  if (standings) feed.onChange(standings.show, signal);
  const commentary = h("p", { class: "commentary" });
  const unmarked = h("p", { class: "muted small unmarked" });
  const controls = transport(timeline, draw, signal);
  /** @type {Map<string, Review>} */
  const turningPoints = new Map();
  let analysing = new AbortController();
  signal.addEventListener("abort", () => analysing.abort());

  /**
   * @param {string} player
   * @param {number} seq
   * @param {string} move
   */
  function inWords(player, seq, move) {
    const before = timeline.frames.get(player)?.[seq];
    return before ? describe(pilesOf(before.board), move) : move;
  }

  /** @param {boolean} animated */
  function draw(animated) {
    boards.show((id) => timeline.frameOf(id), animated);
    const { last } = timeline;
    const turn = [...turningPoints.values()].find(({ id, winnable_until, lost_at }) =>
      last
        ? last.player === id && [winnable_until, lost_at].includes(last.frame.seq)
        : winnable_until === 0,
    );
    commentary.classList.toggle("turning", Boolean(turn));
    if (turn?.played && turn.better) {
      const [played, better] = [turn.played, turn.better].map((move) =>
        inWords(turn.id, turn.winnable_until ?? 0, move),
      );
      write(
        commentary,
        `Turning point for ${nameOf(turn.id)}: move ${turn.lost_at} (${played}) gives the win away. Better: ${better}.`,
      );
    } else if (last?.frame.move) {
      const { seq, move } = last.frame;
      write(
        commentary,
        `${nameOf(last.player)}, move ${seq}: ${inWords(last.player, seq - 1, move)}`,
      );
    } else {
      write(commentary, "The deal");
    }
  }

  function drawMarks() {
    const marks = boards.players.map(({ id, name, seat }) => {
      const { lost_at, winnable_until } = turningPoints.get(id) ?? {};
      const frame = lost_at ? timeline.frames.get(id)?.[lost_at] : undefined;
      const label = `Turning point: move ${lost_at} of ${name}`;
      const onclick = () => controls.pauseAnd(() => timeline.jump(id, winnable_until ?? 0));
      const style = {
        "--colour": seatColour(seat),
        "--at": String((frame?.time ?? 0) / timeline.duration),
      };
      return (
        frame &&
        h("button", { "aria-label": label, title: label, "data-key": id, style, onclick }, "!")
      );
    });
    fill(controls.marks, marks);
  }

  async function load() {
    if (standings) standings.ask();
    await timeline.load(boards.picks);
    if (signal.aborted) return;
    timeline.include(boards.picks);
    controls.update(false);
    if (sealed) return write(unmarked, "This deal is still secret. Only moderators can see this.");
    drawMarks();
    analysing.abort();
    analysing = new AbortController();
    /** @type {Map<string, Review>} */
    const reviews = new Map();
    const hear = (/** @type {{ players: Review[] }} */ { players }) => {
      for (const review of players) {
        if (boards.picks.includes(review.id)) reviews.set(review.id, review);
        if (review.outcome === "lost") turningPoints.set(review.id, review);
      }
      write(unmarked, whyUnmarked([...reviews.values()], nameOf));
      drawMarks();
      draw(false);
    };
    for (const race of new Set(boards.picks.map(raceOf))) {
      const players = boards.picks.filter((id) => raceOf(id) === race);
      followAnalysis(race, players, hear, analysing.signal, () =>
        write(unmarked, "No turning point: the solver has no analysis of this race."),
      );
    }
  }

  await load();
  if (boards.picks.includes(wanted) && query.has("player"))
    controls.pauseAnd(() => timeline.jump(wanted, Number(query.get("move"))), false);
  root.append(
    h(
      "div",
      { class: "page broad replay" },
      h(
        "header",
        { class: "row spread" },
        h("h1", { class: "modest" }, title),
        h("div", { class: "row" }, subject.links),
      ),
      unmarked,
      h(
        "div",
        { class: boards.crowded ? "arena" : "" },
        boards.element,
        standings && h("div", { class: "panel" }, standings.element),
      ),
      controls.element,
    ),
  );
  controls.element.append(commentary);
}

/**
 * Why some of the boards in view have no turning point.
 * @param {Review[]} reviews
 * @param {(id: string) => string | undefined} nameOf
 */
function whyUnmarked(reviews, nameOf) {
  if (reviews.some(({ outcome }) => outcome === "pending")) return "Looking for turning points…";
  if (reviews.some(({ outcome }) => outcome === "unwinnable"))
    return "No turning point: this deal could not be won.";
  return reviews
    .filter(({ outcome }) => outcome !== "lost")
    .map((review) => `No turning point for ${nameOf(review.id)}. ${reviewInWords(review) ?? ""}`)
    .join(" ");
}
