/** The moderators' queue, and their log. The place in either lives in the address. */

/** @import { Acts, Cases } from "messages" */
import { follow } from "../../shell/follow.js";
import { navigate, setTitle } from "../../shell/router.js";
import { server } from "../../shell/server.js";
import { segmented } from "../../ui/controls.js";
import { every, fill, h, loadStyles } from "../../ui/dom.js";
import { pageTurners } from "../../ui/pager.js";
import { explain } from "../../ui/problem.js";
import { redraw } from "../../ui/redraw.js";
import { caseCard } from "./cases.js";
import { actLine } from "./log.js";

loadStyles("./moderation.css", import.meta.url);

const PAGE = 20;
/** Neither list is pushed, and other moderators work on them too. */
const ASK_AGAIN = 15_000;

/** @type {import("../../shell/router.js").Page} */
export default function show({ root, query, signal }) {
  setTitle("Moderation");
  const logged = query.has("log");
  const from = Number(query.get("from"));
  const offset = Number.isSafeInteger(from) && from > 0 ? from - 1 : 0;
  const [newest, list] = [
    h("div", { class: "mod-newest", role: "status" }),
    h("div", { class: "stack" }),
  ];
  const turn = (/** @type {number} */ to) => navigate(addressOf(logged, to), { replace: true });
  const tabs = segmented(
    "Show",
    [
      [false, "Queue"],
      [true, "Log"],
    ],
    logged,
    (log) => navigate(addressOf(log, 0)),
  );
  const page = h("div", { class: "page narrow" }, h("h1", {}, "Moderation"), tabs, newest, list);

  /** @param {Promise<Acts>} asked An act's answer. After a refusal the queue is out of date too. */
  async function done(asked) {
    const { acts } = await asked.catch((error) => {
      askAgain();
      throw error;
    });
    const own = acts.find(({ by }) => by?.id === server.me.id);
    const shown = !logged && own && !own.undone;
    fill(newest, shown && h("ol", { class: "note mod-log" }, actLine(own, undone)));
    await askAgain();
  }

  async function undone() {
    fill(newest);
    await askAgain();
  }

  /** @param {Cases | Acts} found */
  function rowsOf(found) {
    if (found.type === "cases") return found.cases.map((each) => caseCard(each, done));
    return found.acts.map((act) => actLine(act, undone));
  }

  /** @param {Cases | Acts} found */
  function draw(found) {
    const { total } = found;
    const rows = rowsOf(found);
    if (total === 0)
      return h("p", { class: "empty" }, logged ? "Nothing has been done." : "Nothing is waiting.");
    return [
      logged ? h("ol", { class: "panel mod-log" }, rows) : rows,
      rows.length < total && pageTurners({ offset, count: rows.length, total, size: PAGE }, turn),
    ];
  }

  async function ask() {
    const found = await (logged
      ? server.ask({ type: "acts", offset }, "acts")
      : server.ask({ type: "cases", offset }, "cases"));
    if (signal.aborted) return;
    if (offset > 0 && offset >= found.total) return turn(Math.max(0, found.total - PAGE));
    if (!page.isConnected) fill(root, page);
    redraw(list, { ...found, re: 0 }, () => draw(found));
  }

  const askAgain = follow(ask, signal, { failed: (error) => fill(root, explain(error)) });
  every(ASK_AGAIN, () => page.isConnected && !document.hidden && askAgain(), signal);
}

/**
 * @param {boolean} log
 * @param {number} offset
 */
function addressOf(log, offset) {
  const query = [log && "log", offset && `from=${offset + 1}`].filter(Boolean).join("&");
  return `/moderation${query && `?${query}`}`;
}
