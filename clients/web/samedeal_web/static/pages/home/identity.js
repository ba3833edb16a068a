/** Taking on the identity in a private link. */

/** @import { Error as Refused, Welcome } from "messages" */
import { renewCookie } from "../../shell/cookie.js";
import { server, socketUrl } from "../../shell/server.js";
import { keep } from "../../shell/storage.js";
import { confirmed } from "../../ui/dialog.js";
import { toast } from "../../ui/toast.js";

/** @param {string} token */
export async function offerIdentity(token) {
  history.replaceState(null, "", "/");
  if (token === server.welcome.token) return toast("You are already playing as yourself here.");
  const reply = await tryToken(token);
  if (reply?.type !== "welcome") {
    return toast(
      reply ? "That private link does not work." : "The link could not be checked. Open it again.",
    );
  }
  const { name } = reply.player;
  const detail = `This device will stop being ${server.me.name}, whose games and ratings stay behind.`;
  if (!(await confirmed(`Play as ${name}?`, detail, "Switch"))) return;
  keep("token", token);
  keep("name", name);
  await renewCookie();
  location.reload();
}

/**
 * On a connection of its own, so that a bad link cannot cost the player their present identity.
 * @param {string} token
 * @returns {Promise<Welcome | Refused | null>}
 */
function tryToken(token) {
  const socket = new WebSocket(socketUrl());
  return new Promise((resolve) => {
    socket.onopen = () => socket.send(JSON.stringify({ type: "hello", token }));
    socket.onclose = () => resolve(null);
    socket.onmessage = ({ data }) => {
      resolve(JSON.parse(data));
      socket.close();
    };
  });
}
