/** Every page, by its address. `site/pages.py` in the server lists the same addresses. */

/** @import { Route } from "./router.js" */

/** @type {Route[]} */
export const ROUTES = [
  [/^\/$/, () => import("../pages/home/index.js")],
  [/^\/r\/(?<code>[^/]+)$/, () => import("../pages/race/index.js")],
  [/^\/r\/(?<code>[^/]+)\/replay$/, () => import("../pages/replay/index.js")],
  [/^\/(?<kind>r|t)\/(?<code>[^/]+)\/broadcast$/, () => import("../pages/broadcast/index.js")],
  [/^\/c\/(?<challenge>[^/]+)\/replay$/, () => import("../pages/replay/index.js")],
  [/^\/c\/(?<code>[^/]+)$/, () => import("../pages/challenges/index.js")],
  [/^\/daily(\/(?<mode>[^/]+)(\/(?<day>.+))?)?$/, () => import("../pages/challenges/index.js")],
  [/^\/live$/, () => import("../pages/live/index.js")],
  [/^\/moderation$/, () => import("../pages/moderation/index.js")],
  [/^\/tv$/, () => import("../pages/tv/index.js")],
  [/^\/(leaderboards|quick|p\/(?<id>[^/]+))$/, () => import("../pages/ladder/index.js")],
  [
    /^\/(tournaments|t\/(?<code>[^/]+))(\/(?<rest>.+))?$/,
    () => import("../pages/tournaments/index.js"),
  ],
];
