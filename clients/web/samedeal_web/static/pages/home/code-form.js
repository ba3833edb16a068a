/** The box that takes a code, or a link. */

import { readCode, readLink } from "../../shell/links.js";
import { navigate } from "../../shell/router.js";
import { refused, server } from "../../shell/server.js";
import { h } from "../../ui/dom.js";
import { attempt } from "../../ui/toast.js";

/** @type {Record<string, (code: string) => Promise<unknown>>} */
const FIND = {
  r: (race) => server.ask({ type: "deal", race }),
  t: (tournament) => server.ask({ type: "watch_tournament", tournament }),
  c: (challenge) => server.ask({ type: "watch_challenge", challenge }),
  p: (player) => server.ask({ type: "profile", player }),
};

export function codeForm() {
  const input = h("input", {
    required: true,
    size: 8,
    autocapitalize: "characters",
    autocomplete: "off",
    spellcheck: "false",
    placeholder: "K7M2QX",
    oninput: () => input.setCustomValidity(""),
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const [link, code] = [readLink(input.value), readCode(input.value)];
    if (link) return attempt(() => openLink(link));
    if (code.length === 6) return attempt(() => openCode(code));
    input.setCustomValidity("Type a code of six letters and digits, or paste a link.");
    input.reportValidity();
  };
  return h(
    "form",
    { class: "row code-form", onsubmit },
    h("label", { class: "row" }, "Have a code?", input),
    h("button", { class: "button" }, "Join"),
  );
}

/** @param {string} code */
async function openCode(code) {
  const [tournament, challenge] = await Promise.all(
    [FIND.t, FIND.c].map((find) => find(code).catch(() => null)),
  );
  navigate(`/${tournament ? "t" : challenge ? "c" : "r"}/${code}`);
}

/**
 * One server can have several names, so a link leads away only if its subject is not here.
 * @param {NonNullable<ReturnType<typeof readLink>>} link
 */
async function openLink({ site, kind, code, path, query, fragment }) {
  const address = path + (query && `?${query}`) + (fragment && `#${fragment}`);
  const elsewhere = site && /^https?:/i.test(site) && site !== location.origin;
  try {
    if (elsewhere) await FIND[kind]?.(code);
  } catch (error) {
    if (refused(error, "not_found")) return location.assign(site + address);
  }
  if (/\.(csv|json|ics)$/i.test(path)) location.assign(address);
  else navigate(address);
}
