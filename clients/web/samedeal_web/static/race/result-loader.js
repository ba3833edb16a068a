/** Results are loaded while the game is played, so that a first visit reaches its cards sooner. */

/** @import { Feed } from "./feed.js" */
/** @import { Scene } from "./scene.js" */
import { isAttempt } from "../challenge/addresses.js";
import { server } from "../shell/server.js";
import { fill, h, stylesLoaded } from "../ui/dom.js";
import { problem } from "../ui/problem.js";

/**
 * @param {Feed} feed
 * @returns {Promise<Scene | null>} Null if it did not come.
 */
export async function loadResult({ race, me }) {
  const loading =
    me && isAttempt(race)
      ? import("./attempt.js").then(({ attemptResult }) => attemptResult)
      : import("./result.js").then(({ result }) => result);
  const scene = await loading.catch(() => null);
  return (await stylesLoaded()) ? scene : null;
}

/** @type {Scene} */
export function result(setting) {
  const { feed, signal } = setting;
  const root = h("div");
  loadResult(feed).then((scene) => {
    if (signal.aborted) return;
    if (scene) return fill(root, scene(setting));
    // A browser remembers that a module failed, so only a reload can fetch it again.
    const again = h("button", { class: "button", onclick: () => location.reload() }, "Reload");
    const sorry = problem("The result did not load", "Your game is safe. Check your connection.");
    sorry.append(again);
    fill(root, sorry);
    server.addEventListener("connected", () => location.reload(), { signal });
  });
  return root;
}
