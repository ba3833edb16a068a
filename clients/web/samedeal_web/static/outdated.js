/**
 * Tells a browser that cannot draw the table, before it takes a seat. This is a classic script in
 * ES5, so that any browser can read it. Safari 16.5, Chrome 112 and Firefox 121 are the first to
 * pass, and all else that the client uses is older than these features.
 */

if (
  !window.CSS ||
  !CSS.supports("selector(&)") ||
  !CSS.supports("selector(:has(a))") ||
  !CSS.supports("color", "color-mix(in srgb, red, blue)") ||
  !CSS.supports("width", "calc(1cqi + 1dvh)") ||
  !window.HTMLDialogElement ||
  !Array.prototype.findLast
) {
  /** @type {HTMLElement} */ (document.getElementById("outdated")).removeAttribute("hidden");
}
