/**
 * What a node serves in place of a page's module, or of the settings, to a client whose edition it
 * no longer has. It imports nothing, so that it fits any client. The router has already changed the
 * address, and so a reload shows the page that was wanted.
 */

/** A page that has only just loaded may have come from an old node, and may do so again. */
const YOUNG = 10_000;

/** @param {{ root: HTMLElement }} [visit] */
export default function reload(visit) {
  const note = { className: "page", textContent: "Loading the new version…" };
  visit?.root.append(Object.assign(document.createElement("p"), note));
  setTimeout(() => location.reload(), YOUNG - performance.now());
}

export const showSettings = reload;
