/** Handing a link to somebody else. */

import { server } from "../shell/server.js";
import { action } from "./controls.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { toast } from "./toast.js";

/**
 * The address at which others reach a path of this site.
 * @param {string} path
 */
export function publicUrl(path) {
  return `${server.welcome.public_url ?? location.origin}${path}`;
}

/** @param {string} path A race's, a challenge's or a tournament's. */
export function qrCode(path) {
  const src = `/qr.svg?${new URLSearchParams({ url: publicUrl(path) })}`;
  return h("img", { class: "qr", src, alt: "QR code of the link" });
}

/** @param {string} text */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    if (!copyBySelecting(text)) return void prompt("Copy this:", text);
  }
  toast("Copied");
}

/**
 * By the device's own sheet where it has one, and otherwise by the clipboard.
 * @param {string} path
 */
export function shareLink(path) {
  const url = publicUrl(path);
  return share({ url }, url);
}

/** @param {string} text */
export function shareText(text) {
  return share({ text }, text);
}

/**
 * A frame is refused the sheet unless its page allows `web-share`.
 * @param {ShareData} data
 * @param {string} text
 */
function share(data, text) {
  if (!navigator.share) return copyText(text);
  return navigator.share(data).catch(({ name }) => name === "NotAllowedError" && copyText(text));
}

/**
 * The link, the code and the QR code of a race, a challenge or a tournament.
 * @param {string} path
 * @param {string} code
 */
export function sharePanel(path, code) {
  const url = publicUrl(path);
  const link = h("input", { readonly: true, value: url, "aria-label": "Link to share" });
  link.addEventListener("focus", () => link.select());
  return h(
    "div",
    { class: "share" },
    qrCode(path),
    h("p", {}, h("span", { class: "eyebrow" }, "Code"), h("strong", { class: "code" }, code)),
    h(
      "div",
      { class: "row" },
      link,
      action([icon("copy"), "Copy link"], () => copyText(url)),
      "share" in navigator &&
        action(icon("share"), () => shareLink(path), {
          class: "button round",
          "aria-label": "Share",
        }),
    ),
    loopbackWarning(),
  );
}

/** For beside a link or a QR code that no other device could open. */
export function loopbackWarning() {
  return (
    onlyThisMachine(publicUrl("/")) &&
    h(
      "p",
      { class: "note" },
      "This link works only on this computer. To let in friends on your network, start the server with ",
      h("code", {}, "samedeal serve --lan"),
      ".",
    )
  );
}

/**
 * A node on loopback may still be reached through a proxy, so the address is what tells.
 * @param {string} url
 */
function onlyThisMachine(url) {
  return /^(localhost|127(\.\d+){3}|\[::1\]|0\.0\.0\.0)$/.test(new URL(url).hostname);
}

/**
 * Plain `http://` has no clipboard API, but the old command still works there.
 * @param {string} text
 */
function copyBySelecting(text) {
  const focused = document.activeElement;
  const holder = h("textarea", { class: "sr-only", readonly: true }, text);
  (focused?.closest("dialog") ?? document.body).append(holder);
  holder.select();
  const copied = document.execCommand("copy");
  holder.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}
