/** Keeps this tab the same player as the browser's other tabs, and says why a player is gone. */

import { toast } from "../ui/toast.js";
import { storedToken } from "./cookie.js";
import { server } from "./server.js";
import { keep, recall } from "./storage.js";

export async function followIdentity() {
  await server.connected();
  const follow = () => {
    const token = storedToken();
    if (token?.startsWith(`${server.me.id}.`)) server.welcome.token = token;
    else if (token) location.reload();
  };
  addEventListener("storage", follow);
  // A page that comes back from the browser's history has heard nothing meanwhile.
  addEventListener("pageshow", follow);
  const farewell = recall("farewell", "");
  if (farewell) toast(farewell);
  keep("farewell", null);
}
