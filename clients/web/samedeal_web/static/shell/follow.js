/** Following a subject across reconnects, since a new connection follows nothing. */

/** @import { Request } from "messages" */
import { refused, server } from "./server.js";

const RETRY = 1000;

/**
 * Ask now and after each reconnect, and again if the server was busy, until the signal aborts.
 * @param {() => unknown} ask
 * @param {AbortSignal} signal
 * @param {object} [options]
 * @param {() => Request | false | undefined} [options.stop] What ends the subject's pushes.
 * @param {(error: unknown) => void} [options.failed] Told of any other refusal.
 * @returns {() => Promise<void>} Asks again, as when what is wanted has changed.
 */
export function follow(ask, signal, { stop, failed = reportError } = {}) {
  let retry = 0;
  async function again() {
    clearTimeout(retry);
    if (signal.aborted || !server.greeted) return;
    try {
      await ask();
    } catch (error) {
      if (refused(error, "unavailable", "rate_limited")) retry = setTimeout(again, RETRY);
      else if (!signal.aborted && !refused(error, "disconnected")) failed(error);
    }
  }
  server.addEventListener("connected", again, { signal });
  signal.addEventListener("abort", () => unfollow(stop?.()));
  again();
  return again;
}

/**
 * With no connection, or one that breaks meanwhile, there is nothing to end.
 * @param {Request | false | undefined} request
 */
export function unfollow(request) {
  if (request && server.greeted) server.ask(request).catch(() => {});
}
