/** The token's second home. Safari erases storage after a week away, but not a server's cookie. */

import { recall } from "./storage.js";

const PATIENCE = 6000;
let renewed = "";

/**
 * @param {string} path Under `/identity`.
 * @param {string} [token]
 */
export function askIdentity(path, token) {
  return fetch(`/identity${path}`, {
    headers: {
      "Samedeal-Page": location.origin,
      ...(token && { Authorization: `Bearer ${token}` }),
    },
    cache: "no-store",
    signal: AbortSignal.timeout(PATIENCE),
  });
}

/** @returns {string | null} */
export function storedToken() {
  return recall("token", null);
}

/**
 * Undefined if the server could not be asked. A new guest would then overwrite the cookie.
 * @returns {Promise<string | null | undefined>}
 */
export async function cookieToken() {
  try {
    const answer = await askIdentity("");
    if (answer.ok) return (await answer.json()).token;
    return answer.status < 500 ? null : undefined;
  } catch {
    return undefined;
  }
}

/** Once a visit, and whenever the token changes. A failure waits for the next connection. */
export async function renewCookie() {
  const token = storedToken();
  if (!token || token === renewed) return;
  // A frame may hold another guest, who must not take the place of the site's own.
  const answer = await askIdentity(window === top ? "/keep" : "/keep?framed", token).catch(
    () => null,
  );
  if (answer?.ok) renewed = token;
}
