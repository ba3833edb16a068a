/** A finished race or challenge again: every board on one timeline, with the solver's turning points. */

/** @import { Review } from "messages" */
import { pilesOf } from "../../games/index.js";
import { describe } from "../../play/moves.js";
import { followAnalysis, reviewInWords } from "../../race/analysis.js";
import { Boards } from "../../race/boards.js";
import { fill, h, loadStyles, write } from "../../ui/dom.js";
import { attempt } from "../../ui/toast.js";
import { course } from "./course.js";
import { publicFrames, sealedFrames } from "./frames.js";
import { markButtons } from "./marks.js";
import { Timeline } from "./timeline.js";
import { transport } from "./transport.js";

loadStyles("../../race/race.css", import.meta.url);
loadStyles("./replay.css", import.meta.url);

/**
 * @param {import("./subjects.js").Subject} subject
 * @param {AbortSignal} signal
 */
export async function openReplay(subject, signal) {
  const { field: feed, wanted, raceOf, sealed } = subject;
  const nameOf = (/** @type {string} */ id) => feed.known.get(id)?.name;
  const framesIn = sealed ? sealedFrames : publicFrames;
  const timeline = new Timeline((id) => framesIn(raceOf(id), id), subject.duration);
  const boards = new Boards(feed, signal, () => attempt(load), wanted);
  /** @type {Map<string, import("../../race/feed.js").Curve>} */
  const curves = boards.crowded ? await subject.leadersCurves().catch(() => new Map()) : new Map();
  const standings = boards.crowded && boards.picker(true);
  if (standings) feed.onChange(standings.show, signal);
  const commentary = h("p", { class: "commentary" });
  const unmarked = h("p", { class: "muted small unmarked" });
  const outlook = course(subject, timeline, () => boards.players, signal);
  const controls = transport(timeline, draw, signal);
  /** @type {Map<string, Review>} */
  const turningPoints = new Map();
  /** The player and the move that the viewer last asked for. */
  let [studied, studiedSeq] = ["", -1];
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

  /** Those of the boards shown, and of the leaders among the rest. None if those are unknown. */
  function scoresNow() {
    if (boards.picks.length < feed.size && curves.size === 0) return [];
    return [...new Set([...boards.picks, ...curves.keys()])].flatMap((id) => {
      const score = boards.picks.includes(id)
        ? timeline.frameOf(id)?.score
        : curves.get(id)?.findLast(([time]) => time <= timeline.time)?.[1];
      return score === undefined ? [] : { id, score };
    });
  }

  /** @param {boolean} animated */
  function draw(animated) {
    boards.show((id) => timeline.frameOf(id), animated, scoresNow());
    outlook.point();
    const { last } = timeline;
    const turns = boards.picks
      .toSorted((a, b) => Number(b === studied) - Number(a === studied))
      .flatMap((id) => turningPoints.get(id) ?? []);
    const turn = turns.find(({ id, winnable_until, lost_at }) =>
      last
        ? last.player === id && [winnable_until, lost_at].includes(last.frame.seq)
        : winnable_until === 0,
    );
    commentary.classList.toggle("turning", Boolean(turn));
    for (const id of boards.picks)
      boards.elementOf(id)?.classList.toggle("turning", id === turn?.id);
    if (turn?.played && turn.better) {
      const [played, better] = [turn.played, turn.better].map((move) =>
        inWords(turn.id, turn.winnable_until ?? 0, move),
      );
      write(
        commentary,
        `Turning point for ${nameOf(turn.id)}: move ${turn.lost_at} (${played}) leaves no win. Seeing every card: ${better}.`,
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
    const marks = boards.players.flatMap(({ id, name, seat }) => {
      const { lost_at, winnable_until } = turningPoints.get(id) ?? {};
      const frame = lost_at ? timeline.frames.get(id)?.[lost_at] : undefined;
      if (!frame) return [];
      const label = `Turning point: move ${lost_at} of ${name}`;
      const onclick = () => goTo(id, winnable_until ?? 0);
      return { id, seat, label, onclick, at: frame.time / (timeline.duration || 1) };
    });
    fill(controls.marks, markButtons(marks));
  }

  /**
   * Show a player's board after one of their moves.
   * @param {string} player
   * @param {number} seq
   */
  function goTo(player, seq) {
    if (!boards.picks.includes(player)) return;
    [studied, studiedSeq] = [player, seq];
    controls.pauseAnd(() => timeline.jump(player, seq), false);
    revealStudied();
  }

  /** The controls lie over the page's foot, so the browser alone would not scroll far enough. */
  function revealStudied() {
    const board = boards.elementOf(studied);
    const covered =
      parseFloat(getComputedStyle(controls.element).bottom) + controls.element.offsetHeight;
    board?.style.setProperty("scroll-margin", `4px 0 ${covered + 4}px`);
    board?.scrollIntoView({ block: "nearest" });
  }

  async function load() {
    if (standings) standings.ask();
    await timeline.load(boards.picks);
    if (signal.aborted) return;
    timeline.include(boards.picks);
    controls.update(false);
    outlook.draw();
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

  // Words that arrive late move the boards, or the controls' edge.
  const shifts = new ResizeObserver(() => {
    if (timeline.frameOf(studied)?.seq === studiedSeq) revealStudied();
  });
  for (const part of [unmarked, outlook.forecast, controls.element]) if (part) shifts.observe(part);
  signal.addEventListener("abort", () => shifts.disconnect());

  await load();
  controls.element.append(commentary);
  const element = h(
    "div",
    { class: "page broad replay" },
    h(
      "header",
      { class: "row spread" },
      h("h1", { class: "modest" }, `Replay · ${subject.title}`),
      h("div", { class: "row" }, subject.links),
    ),
    unmarked,
    h(
      "div",
      { class: "arena" },
      boards.element,
      outlook.forecast,
      h(
        "div",
        { class: "columns" },
        outlook.graph,
        standings && h("div", { class: "panel" }, standings.element),
      ),
    ),
    controls.element,
  );
  return { element, goTo, play: controls.play, ended: () => timeline.time >= timeline.duration };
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
