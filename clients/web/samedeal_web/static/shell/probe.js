/**
 * Asks over HTTP whether a socket is worth opening. After each WebSocket that fails, Firefox delays
 * the next for longer, up to a minute. It does not delay a `fetch`.
 */

const PATIENCE = 3000;
/** Any node serves it, without a word to its store. */
const TARGET = "/static/icon.svg";

/** Silence is no verdict: the line may be slow, or the request sent down a connection that died. */
export async function seemsDown() {
  const signal = AbortSignal.timeout(PATIENCE);
  try {
    // A proxy answers for a node that is away.
    return (await fetch(TARGET, { cache: "no-store", signal })).status >= 500;
  } catch {
    return !signal.aborted;
  }
}
