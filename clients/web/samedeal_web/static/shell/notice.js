/** Says so while the server is out of reach. A blip too short to matter is not mentioned. */

import { byId, fill, h } from "../ui/dom.js";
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
  let welcomed = false;
  const show = () => {
    if (server.state !== "refused") notice.textContent = WORDS[server.state];
    else if (welcomed) notice.textContent = sentence(server.reason);
    else {
      notice.textContent = "";
      fill(byId("page"), turnedAway(server.reason));
    }
  };
  const update = () => {
    clearTimeout(timer);
    if (server.state === "online") show();
    else timer = setTimeout(show, server.state === "connecting" ? 3 * GRACE : GRACE);
  };
  server.addEventListener("state", update);
  update();
  server.connected().then(() => {
    welcomed = true;
    sayFarewell();
  });
}

/**
 * No page is shown without a welcome, so this stands in its place.
 * @param {string} reason
 */
function turnedAway(reason) {
  const [id] = recall("token", "").split(".");
  return h(
    "div",
    { class: "page narrow empty", role: "alert" },
    h("h1", {}, "You cannot play here"),
    h("p", {}, sentence(reason)),
    h(
      "p",
      {},
      "If that seems wrong, ask whoever runs this server",
      id && [", and give them your player id, ", h("code", {}, id)],
      ". This page opens by itself once you are let in.",
    ),
  );
}

/** Why the last page's player is gone. */
function sayFarewell() {
  const farewell = recall("farewell", "");
  if (!farewell || document.hidden) return;
  toast(farewell);
  keep("farewell", null);
}
