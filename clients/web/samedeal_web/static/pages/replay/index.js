/** A finished race again: every board on one timeline, with the solver's turning points. */

/** @import { Review } from "messages" */
import { MODES, pilesOf } from "../../games/index.js";
import { describe } from "../../play/moves.js";
import { followAnalysis, reviewInWords } from "../../race/analysis.js";
import { Boards } from "../../race/boards.js";
import { Feed } from "../../race/feed.js";
import { raceTitle } from "../../race/labels.js";
import { navigate, setTitle } from "../../shell/router.js";
import { fill, h, loadStyles, write } from "../../ui/dom.js";
import { readCode } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { seatColour } from "../../ui/players.js";
import { attempt } from "../../ui/toast.js";
import { Timeline } from "./timeline.js";
import { transport } from "./transport.js";

loadStyles("../../race/race.css", import.meta.url);
loadStyles("./replay.css", import.meta.url);

/** @type {import("../../shell/router.js").Page} */
export default async function show({ root, params, query, signal }) {
  const wanted = query.get("player") ?? "";
  const players = /^\w{1,64}$/.test(wanted) ? [wanted] : [];
  const feed = await Feed.open(readCode(params.code), signal, { players });
  const { code, race } = feed;
  if (race.phase !== "over" || !(race.mode in MODES))
    return navigate(`/r/${code}`, { replace: true });
  // The result says when a closed deal will open.
  if (race.opens_at !== null) return navigate(`/r/${code}?result`, { replace: true });
  setTitle(`Replay · ${raceTitle(race)}`);
  const nameOf = (/** @type {string} */ id) => feed.known.get(id)?.name;
  const timeline = new Timeline(code, feed.elapsed);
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
    drawMarks();
    analysing.abort();
    analysing = new AbortController();
    const hear = (/** @type {{ players: Review[] }} */ { players }) => {
      for (const review of players)
        if (review.outcome === "lost") turningPoints.set(review.id, review);
      write(unmarked, whyUnmarked(players, nameOf));
      drawMarks();
      draw(false);
    };
    followAnalysis(code, boards.picks, hear, analysing.signal, () =>
      write(unmarked, "No turning point: the solver has no analysis of this race."),
    );
  }

  await load();
  if (boards.picks.includes(wanted))
    controls.pauseAnd(() => timeline.jump(wanted, Number(query.get("move"))), false);
  root.append(
    h(
      "div",
      { class: "page broad replay" },
      h(
        "header",
        { class: "row spread" },
        h("h1", { class: "modest" }, `Replay · ${raceTitle(race)}`),
        h(
          "div",
          { class: "row" },
          h("a", { class: "button small", href: `/r/${code}?result` }, icon("flag"), "Result"),
          h(
            "a",
            { class: "button small", href: `/r/${code}/record.json`, download: true },
            icon("download"),
            "Download the record",
          ),
        ),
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
