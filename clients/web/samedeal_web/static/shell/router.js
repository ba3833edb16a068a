/** Shows the page for the address, and follows links within the site without a reload. */

import { byId, h, stylesLoaded } from "../ui/dom.js";
import { explain, problem } from "../ui/problem.js";
import { shieldTap } from "../ui/shield.js";
import { tidyAddress } from "./links.js";
import { refused, server } from "./server.js";

/**
 * @typedef {object} Visit
 * @property {HTMLElement} root The page's own element, empty at first.
 * @property {string} path Without a trailing slash.
 * @property {Record<string, string>} params The route's named groups.
 * @property {URLSearchParams} query
 * @property {URLSearchParams} secrets From the fragment, which no server or log sees.
 * @property {AbortSignal} signal Aborts when the visitor leaves.
 */
/** @typedef {(visit: Visit) => void | Promise<void>} Page */
/** @typedef {[address: RegExp, load: () => Promise<{ default: Page }>]} Route */

/** Fires `visit` for each page shown, and then `failed` if its module did not load. */
export const visits = new EventTarget();
const welcomed = server.connected();
/** @type {Route[]} */
let routes = [];
/** @type {Set<Route>} Those that a later page's missing sheet must not hold up. */
const styled = new Set();
let leaving = new AbortController();

/** @param {Route[]} pages */
export function startRouter(pages) {
  routes = pages;
  addEventListener("popstate", show);
  document.addEventListener("click", followLink);
  show();
  if (window !== top) welcomed.then(returnToRace);
}

/** Reloading the page around a frame sends the frame home, while its race's clock runs on. */
function returnToRace() {
  const { races } = server.welcome;
  if (races.length === 1 && location.href === `${location.origin}/`)
    navigate(`/r/${races[0]}`, { replace: true });
}

/**
 * @param {string} url
 * @param {{ replace?: boolean }} [options]
 */
export function navigate(url, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", url);
  show();
}

/** @param {string} [title] */
export function setTitle(title) {
  document.title = title ? `${title} · Same Deal` : "Same Deal: race at solitaire";
}

/**
 * Hide the masthead, for a page that needs the whole screen. Leaving the page brings it back.
 * @param {boolean} wanted
 */
export function fillScreen(wanted) {
  document.body.classList.toggle("full-screen", wanted);
}

export function screenFilled() {
  return document.body.classList.contains("full-screen");
}

async function show() {
  shieldTap();
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const address = tidyAddress(location);
  if (address !== location.href.slice(location.origin.length))
    history.replaceState(history.state, "", location.origin + address);
  const path = location.pathname.replace(/(.)\/$/, "$1");
  const root = h("div");
  const route = routes.find(([pattern]) => pattern.test(path));
  const [module] = await Promise.all([route && load(route), welcomed]);
  if (signal.aborted) return;

  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  // A page that was slow to come may find the visitor tapping again.
  shieldTap();
  fillScreen(false);
  setTitle();
  byId("page").replaceChildren(root);
  // A frame must not take the keyboard from the page around it.
  if (window === top || document.hasFocus()) byId("page").focus({ preventScroll: true });
  scrollTo(0, 0);
  visits.dispatchEvent(new Event("visit"));
  if (!route) return root.append(problem("No such page", "Check the link, or start from home."));
  if (!module) {
    // A browser remembers that a module failed, so only a reload can fetch it again.
    server.addEventListener("connected", () => location.reload(), { signal });
    visits.dispatchEvent(new Event("failed"));
    return root.append(problem("This page did not load", "Check your connection, then reload."));
  }
  try {
    await module.default({
      root,
      path,
      params: paramsOf(route[0], path),
      query: new URLSearchParams(location.search),
      secrets: new URLSearchParams(location.hash.slice(1)),
      signal,
    });
  } catch (error) {
    root.replaceChildren(explain(error));
    if (refused(error, "disconnected")) server.addEventListener("connected", show, { signal });
  }
}

/**
 * A page's module with its styles, or null. The modules cannot wait for their own: Safari breaks
 * when one with a top-level `await` is imported twice at once.
 * @param {Route} route
 */
async function load(route) {
  const module = await route[1]().catch(() => null);
  if (module && !styled.has(route) && (await stylesLoaded())) styled.add(route);
  return styled.has(route) ? module : null;
}

/**
 * @param {RegExp} pattern
 * @param {string} path
 */
function paramsOf(pattern, path) {
  const groups = Object.entries(pattern.exec(path)?.groups ?? {}).filter(([, value]) => value);
  // Unlike decodeURIComponent, this forgives a stray percent sign.
  return Object.fromEntries(new URLSearchParams(groups.map((g) => g.join("=")).join("&")));
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const plain = !(event.button || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey);
  if (!link || !plain || event.defaultPrevented || link.origin !== location.origin) return;
  if (link.target || link.hasAttribute("download")) return;
  if (!routes.some(([pattern]) => pattern.test(link.pathname))) return;
  event.preventDefault();
  navigate(link.href, { replace: link.href === location.href });
}
