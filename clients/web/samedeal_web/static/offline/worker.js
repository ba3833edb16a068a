/**
 * The service worker. Every page comes from the network and nothing is cached, so it can never
 * serve an old client. All that it adds is the offline page, for when no node answers.
 */

/**
 * The little of a worker's scope that is used here. Its full types clash with those of a page.
 * @typedef {{ request: Request, respondWith(response: Promise<Response>): void }} Fetching
 * @typedef {object} WorkerScope
 * @property {() => void} skipWaiting
 * @property {(type: string, listener: (event: Fetching) => void) => void} addEventListener
 */

/** What a proxy answers for a node that is away. */
const NO_NODE = [502, 503, 504];

/**
 * The server ends this script with a call of this function (`site/installing.py`).
 * @param {{ pages: string, html: string, policy: string }} site
 */
// biome-ignore lint/correctness/noUnusedVariables: see above
function serve({ pages, html, policy }) {
  const scope = /** @type {WorkerScope} */ (/** @type {unknown} */ (self));
  const headers = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": policy };
  const offline = () => new Response(html, { status: 503, headers });
  const orOffline = (/** @type {Response} */ response) =>
    NO_NODE.includes(response.status) ? offline() : response;

  scope.addEventListener("install", () => scope.skipWaiting());
  scope.addEventListener("fetch", (event) => {
    const { mode, url } = event.request;
    const { pathname } = new URL(url);
    // A tournament's downloads lie among its pages.
    if (mode !== "navigate" || !new RegExp(pages).test(pathname) || /\.\w+$/.test(pathname)) return;
    event.respondWith(fetch(event.request).then(orOffline, offline));
  });
}
