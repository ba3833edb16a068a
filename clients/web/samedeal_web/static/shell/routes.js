/** Every page, by its address. `gateway/features/site.py` lists the same addresses. */

/** @import { Page } from "./router.js" */

/** @type {[RegExp, () => Promise<{ default: Page }>][]} */
export const ROUTES = [
  [/^\/$/, () => import("../pages/home/index.js")],
  [/^\/r\/(?<code>[^/]+)$/, () => import("../pages/race/index.js")],
  [/^\/r\/(?<code>[^/]+)\/replay$/, () => import("../pages/replay/index.js")],
  [/^\/live$/, () => import("../pages/live/index.js")],
  [/^\/tv$/, () => import("../pages/tv/index.js")],
  [/^\/(leaderboards|quick|p\/(?<id>[^/]+))$/, () => import("../pages/ladder/index.js")],
  [
    /^\/(tournaments|t\/(?<code>[^/]+))(\/(?<rest>.+))?$/,
    () => import("../pages/tournaments/index.js"),
  ],
];
