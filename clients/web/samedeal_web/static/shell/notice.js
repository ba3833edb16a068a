/** Says so while the server is out of reach. A blip too short to matter is not mentioned. */

import { byId } from "../ui/dom.js";
import { sentence } from "../ui/format.js";
import { toast } from "../ui/toast.js";
import { server } from "./server.js";
import { keep, recall } from "./storage.js";

const GRACE = 700;

const WORDS = {
  online: "",
  connecting: "Connecting…",
  offline: "No connection. Trying again…",
  unavailable: "The server cannot reach its store. Trying again…",
};

export function showConnectionNotices() {
  const notice = byId("connection");
  let timer = 0;
  const show = () => {
    notice.textContent = server.state === "refused" ? sentence(server.reason) : WORDS[server.state];
  };
  const update = () => {
    clearTimeout(timer);
    if (server.state === "online") show();
    else timer = setTimeout(show, server.state === "connecting" ? 3 * GRACE : GRACE);
  };
  server.addEventListener("state", update);
  update();
  server.connected().then(sayFarewell);
}

/** Why the last page's player is gone. */
function sayFarewell() {
  const farewell = recall("farewell", "");
  if (!farewell || document.hidden) return;
  toast(farewell);
  keep("farewell", null);
}
