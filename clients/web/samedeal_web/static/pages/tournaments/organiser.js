/** The organiser's controls. */

/** @import { Standing, Tournament } from "messages" */
/** @import { Followed } from "./followed.js" */
import { server } from "../../shell/server.js";
import { recall } from "../../shell/storage.js";
import { action, field, numberInput, segmented, toggle } from "../../ui/controls.js";
import { confirmed, openDialog } from "../../ui/dialog.js";
import { fill, h, svg } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { loopbackWarning, publicUrl } from "../../ui/share.js";
import { attempt } from "../../ui/toast.js";
import { showCasting } from "./casting.js";
import { secretLink, showLinks } from "./links.js";
import { admits, fieldSize } from "./words.js";

/** @param {Followed} followed */
export function controlsBasis({ tournament: t, organising }) {
  const last = t.round === t.rounds;
  return [
    organising,
    t.phase,
    t.held,
    t.starts_at,
    last,
    fieldSize(t) < 2,
    admits(t),
    t.open,
    t.approval,
  ];
}

/** @param {Followed} followed */
export function controls(followed) {
  if (!followed.organising) return null;
  const { code: tournament, ended } = followed;
  const { format, phase, held, starts_at, round, rounds, open, approval } = followed.tournament;
  const arena = format === "arena";
  const [lobby, running] = [phase === "lobby", phase === "running"];
  const start = action(
    [icon("play"), "Start now"],
    () => server.ask({ type: "start_tournament", tournament }),
    { class: "button primary", disabled: !arena && fieldSize(followed.tournament) < 2 },
  );
  const hold = action(
    held
      ? [icon("play"), "Resume"]
      : [icon("pause"), lobby ? "Hold the start" : arena ? "Hold pairing" : "Hold next round"],
    () => server.ask({ type: held ? "resume_tournament" : "hold_tournament", tournament }),
    { class: held && running ? "button primary" : "button", "data-key": "hold" },
  );
  const end = async () =>
    (await confirmed("End the tournament now?", ending(followed.tournament), "End it")) &&
    server.ask({ type: "end_tournament", tournament });
  const cancel = async () =>
    (await confirmed("Cancel the tournament?", CANCELLING, "Call it off")) &&
    server.ask({ type: "cancel_tournament", tournament });
  return [
    h("h2", { class: "eyebrow" }, "Organiser"),
    h(
      "div",
      { class: "row" },
      lobby && start,
      ((running && (arena ? open : round < rounds)) || (lobby && starts_at !== null)) && hold,
      admits(followed.tournament) && action([icon("bot"), "Add bots"], () => addBots(tournament)),
      action([icon("shield"), "Private links"], () => showLinks(followed)),
      action([icon("eye"), "Broadcast and delay"], () => showCasting(followed)),
      running && action([icon("flag"), "End early"], end),
      !ended && action("Cancel tournament", cancel, { class: "button quiet" }),
    ),
    !ended && approvalSwitch(tournament, !!approval),
    lobby &&
      recall(`recovery.${tournament}`, "") &&
      h(
        "p",
        { class: "muted small" },
        "Save your recovery link, under Private links, in case this device is lost.",
      ),
  ];
}

/** @param {Tournament} tournament */
function ending({ format, repeat }) {
  const rest = format === "arena" ? "Nobody else is paired" : "No more rounds are played";
  return `Races stop at their present scores, which count. ${rest}${repeat ? ", and no season follows" : ""}.`;
}

/**
 * @param {string} tournament
 * @param {boolean} on
 */
function approvalSwitch(tournament, on) {
  const element = toggle("Approve each entry", on, async (required) => {
    const box = element.querySelector("input");
    const done = await attempt(() => server.ask({ type: "set_approval", tournament, required }));
    if (box && !done) box.checked = on;
  });
  return element;
}

const CANCELLING = "Its races stop, and nobody wins. This cannot be undone.";

/**
 * @param {Followed} followed
 * @param {Standing} row
 */
export function entryMenu({ code: tournament }, { player, status }) {
  const move = async () => {
    const link = publicUrl(`/t/${tournament}#entry=`);
    const request = { tournament, player: player.id, link };
    const { key, qr } = await server.ask({ type: "entry_key", ...request }, "entry_key");
    fill(
      body,
      h("p", {}, "Scan or open this on the new device. It works once, and moves only this entry."),
      qr && drawQr(qr),
      loopbackWarning(),
      secretLink("Link for the new device", link + key),
    );
  };
  const remove = async () => {
    const detail = `${player.name} forfeits any race in play, and cannot enter again.`;
    if (!(await confirmed("Remove this player?", detail, "Remove"))) return;
    await server.ask({ type: "remove_entrant", tournament, player: player.id });
    body.closest("dialog")?.close();
  };
  const body = h("div", { class: "stack" });
  const open = () => {
    fill(
      body,
      !player.bot && action("Move to another device", move),
      action("Remove from the tournament", remove),
    );
    openDialog(player.name, body);
  };
  const label = { "aria-label": `Manage ${player.name}`, "data-key": `manage ${player.id}` };
  return status !== "removed" && action("⋯", open, { class: "button quiet small", ...label });
}

/** @param {string} tournament */
function addBots(tournament) {
  /** @type {"easy" | "medium" | "hard" | "expert"} */
  let strength = "medium";
  const count = numberInput({ min: 1, max: 64, value: 3 });
  const add = async () => {
    if (!count.reportValidity()) return;
    await server.ask({
      type: "add_tournament_bots",
      tournament,
      count: count.valueAsNumber,
      strength,
    });
    dialog.close();
  };
  const dialog = openDialog(
    "Add bots",
    h("p", {}, "House bots let you rehearse before the night."),
    field("How many", count),
    segmented(
      "Strength",
      [
        ["easy", "Easy"],
        ["medium", "Medium"],
        ["hard", "Hard"],
        ["expert", "Expert"],
      ],
      strength,
      (chosen) => (strength = chosen),
    ),
    action("Add", add, { class: "button primary" }),
  );
}

/** @param {string[]} rows */
function drawQr(rows) {
  const d = rows.flatMap((row, y) =>
    [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const viewBox = `-4 -4 ${rows.length + 8} ${rows.length + 8}`;
  const attributes = {
    class: "qr cup-qr",
    viewBox,
    role: "img",
    "aria-label": "QR code of the link",
  };
  return svg("svg", attributes, svg("path", { d: d.join("") }));
}
