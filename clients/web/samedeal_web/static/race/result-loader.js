/** What follows a game is loaded while it is played, so that a first visit reaches its cards sooner. */

/** @import { Feed } from "./feed.js" */
/** @import { Scene } from "./scene.js" */
import { isAttempt } from "../challenge/addresses.js";
import { server } from "../shell/server.js";
import { fill, h, stylesLoaded } from "../ui/dom.js";
import { problem } from "../ui/problem.js";

/** @param {Feed} feed */
export function loadResult({ race, me }) {
  return withStyles(
    me && isAttempt(race)
      ? import("./attempt.js").then(({ attemptResult }) => attemptResult)
      : import("./result.js").then(({ result }) => result),
  );
}

export function loadSpectator() {
  return withStyles(import("./spectator.js").then(({ spectator }) => spectator));
}

/** @type {Scene} */
export const result = (setting) => onceLoaded(loadResult(setting.feed), setting, "The result");

/** @type {Scene} */
export const spectator = (setting) => onceLoaded(loadSpectator(), setting, "The race");

/**
 * @param {Promise<Scene>} loading
 * @returns {Promise<Scene | null>} Null if it did not come.
 */
async function withStyles(loading) {
  const scene = await loading.catch(() => null);
  return (await stylesLoaded()) ? scene : null;
}

/**
 * @param {Promise<Scene | null>} loading
 * @param {import("./scene.js").Setting} setting
 * @param {string} name
 */
function onceLoaded(loading, setting, name) {
  const { signal } = setting;
  const root = h("div");
  loading.then((scene) => {
    if (signal.aborted) return;
    if (scene) return fill(root, scene(setting));
    // A browser remembers that a module failed, so only a reload can fetch it again.
    const again = h("button", { class: "button", onclick: () => location.reload() }, "Reload");
    const sorry = problem(`${name} did not load`, "Your game is safe. Check your connection.");
    sorry.append(again);
    fill(root, sorry);
    server.addEventListener("connected", () => location.reload(), { signal });
  });
  return root;
}
