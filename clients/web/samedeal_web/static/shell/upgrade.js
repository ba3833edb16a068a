/** Reloads a page whose node serves another edition of the client, once that would lose nothing. */

import { toast } from "../ui/toast.js";
import { screenFilled, visits } from "./router.js";
import { server } from "./server.js";

const EDITION = /\/static\/([0-9a-f]{12})\//.exec(import.meta.url)?.[1];
const RELOADS = "samedeal.reloads";
/** How long the visitor must have done nothing. At a table a reload costs time on the clock. */
const STILL = { page: 3000, table: 60_000 };
/** A reload may meet an old node again. The next one waits so long, and then twice as long. */
const FIRST_WAIT = 30_000;
const FORGOTTEN_AFTER = 3_600_000;

/** @type {Set<Element>} Controls that hold something which a reload would empty. */
const edited = new Set();
let touchedAt = -Infinity;
let watching = 0;

export function followUpgrades() {
  for (const type of ["pointerdown", "pointerup", "keydown", "wheel"])
    addEventListener(type, noteTouch, { capture: true, passive: true });
  addEventListener("input", noteEdit, { capture: true });
  server.addEventListener("connected", () => {
    clearInterval(watching);
    if (!outdated()) return;
    // A browser that keeps nothing would come back as a new player.
    if (reloadsSoFar() === null) return toast("There is a new version. Reload the page to get it.");
    watching = setInterval(() => idle() && reload(), 1000);
  });
  visits.addEventListener("visit", noteTouch);
  visits.addEventListener("failed", () => outdated() && reload());
}

function outdated() {
  const { edition } = server.welcome;
  return Boolean(EDITION && edition && edition !== EDITION);
}

function idle() {
  const still = document.hidden ? STILL.page : STILL[screenFilled() ? "table" : "page"];
  return (
    server.settled &&
    performance.now() - touchedAt > still &&
    !document.querySelector("dialog[open], button[aria-busy]") &&
    ![...edited].some((control) => control.isConnected)
  );
}

function reload() {
  const [reloads, age] = [reloadsSoFar(), performance.now()];
  if (reloads === null) return;
  const recent = age < FORGOTTEN_AFTER ? reloads : 0;
  if (recent && age < FIRST_WAIT * 2 ** (recent - 1)) return;
  sessionStorage.setItem(RELOADS, String(recent + 1));
  clearInterval(watching);
  location.reload();
}

/** How often this tab has lately reloaded for an upgrade, or null if it cannot keep count. */
function reloadsSoFar() {
  try {
    const reloads = Number(sessionStorage.getItem(RELOADS));
    sessionStorage.setItem(RELOADS, String(reloads));
    return reloads;
  } catch {
    return null;
  }
}

function noteTouch() {
  touchedAt = performance.now();
}

/** @param {Event} event */
function noteEdit({ target }) {
  for (const control of edited) if (!control.isConnected) edited.delete(control);
  if (!(target instanceof Element)) return;
  // A switch, slider or choice outside a form has taken effect already.
  const applied = target.matches("select, [type=radio], [type=checkbox], [type=range]");
  if (!applied || target.closest("form, details")) edited.add(target);
}
