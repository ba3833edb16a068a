/** What the settings do to a player's identity: show it, guard it, download it and erase it. */

import { chosen, openDialog } from "../ui/dialog.js";
import { h, svg } from "../ui/dom.js";
import { loopbackWarning } from "../ui/share.js";
import { toast } from "../ui/toast.js";
import { askIdentity, renewCookie } from "./cookie.js";
import { Refusal, server } from "./server.js";
import { forgetAllBut, keep } from "./storage.js";

export async function showPrivateCode() {
  const answer = await askIdentity("/qr", server.welcome.token).catch(() => null);
  if (!answer?.ok) throw new Refusal("unavailable", "the code could not be drawn; try again");
  /** @type {{ rows: string[] }} */
  const { rows } = await answer.json();
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(
      ({ index, 0: { length } }) => `M${index} ${y}h${length}v1h-${length}z`,
    ),
  );
  openDialog(
    "Your private link",
    svg(
      "svg",
      {
        class: "qr",
        style: { width: "min(260px, 100%)", margin: "auto" },
        viewBox: `0 0 ${rows.length} ${rows.length}`,
        role: "img",
        "aria-label": "QR code of your private link",
      },
      svg("path", { d: runs.join(""), fill: "#000", "shape-rendering": "crispEdges" }),
    ),
    h("p", {}, "Scan it with your other device. Whoever sees it can play as you."),
    loopbackWarning(),
  );
}

export async function signOutOthers() {
  const detail = "They become new guests, and your private link is replaced by a new one.";
  if (!(await chosen("Sign out your other devices?", detail, [["yes", "Sign them out"]]))) return;
  const { token } = await server.ask({ type: "new_token" }, "token");
  // Stored before the old one ends, so that a lost reply cannot lock this device out too.
  keep("token", token);
  server.welcome.token = token;
  await renewCookie();
  await server.ask({ type: "sign_out_others", keep: token });
  toast("Your other devices are signed out.");
}

export async function downloadData() {
  const { re: _, ...data } = await server.ask({ type: "download_data" }, "own_data");
  const file = new Blob([JSON.stringify(data, null, 2)], { type: "application/json" });
  const href = URL.createObjectURL(file);
  h("a", { href, download: `samedeal-${server.me.id}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function eraseMe() {
  const { id, name } = server.me;
  const detail =
    "Your name, ratings and history go from this server, on every device. You leave your " +
    "tournaments, and stop organising any. This cannot be undone.";
  if (!(await chosen(`Erase ${name}?`, detail, [["yes", "Erase for good"]], { wary: true })))
    return;
  await server.ask({ type: "erase_me", confirm: id });
  forgetAllBut("preferences");
  keep("farewell", "You have been erased. This is a new guest.");
  location.assign("/");
}
