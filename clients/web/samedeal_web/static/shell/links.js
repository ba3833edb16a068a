/**
 * Links and codes as they are pasted from a chat, with whatever came along. This is the rule of
 * `samedeal_protocol/links.py`, and `tests/protocol/pasted.json` holds both to it.
 */

const UNSEEN =
  /[\\\u00ad\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufeff]|[\u034f\ufe00-\ufe0f]/g;
const HOST = String.raw`(?:\[[0-9a-f:.]+\]|[\p{L}\p{N}][\p{L}\p{N}_.\-]*)(?::[0-9]+)?`;
const LINK = new RegExp(
  String.raw`(?<italic>_*)(?:(?<site>(?:http|ws)s?://(?:[^\s/@]+@)?${HOST})(?:/[a-z0-9\-]+)*?|(?<host>${HOST}))?` +
    String.raw`/(?:(?<kind>[rtcp])/(?<code>[^\s/?#|<>)\]]+)|daily(?![a-z0-9\-]|\.[a-z]))` +
    String.raw`(?<rest>(?:/[a-z0-9\-]+(?:\.(?:json|csv|ics))?)*)` +
    String.raw`(?:/?\?(?<query>[a-z0-9_=&.\-]*))?(?:/?#(?<fragment>[a-z0-9_=&.\-]*))?`,
  "iu",
);

/**
 * The first link to a race, tournament, challenge, player or daily deal.
 * @param {string} pasted
 */
export function readLink(pasted) {
  let text = visible(pasted);
  // Mail and chats wrap a link in one of their own, as a parameter.
  if (!/\/([rtcp]\/|daily)/i.test(text) && /%2f/i.test(text)) text = unquoted(text);
  // In Markdown the words come before the address, and may be a shortened copy of it.
  const found = (LINK.exec(/\]\((.*)/s.exec(text)?.[1] ?? "") ?? LINK.exec(text))?.groups;
  if (!found) return null;
  const kind = (found.kind ?? "daily").toLowerCase();
  const typed = unquoted(found.code ?? "");
  const first = /[A-Z0-9]+/.exec(typed.toUpperCase())?.[0] ?? "";
  const code = kind === "p" ? first.toLowerCase() : first.length === 6 ? first : amongWords(typed);
  // A key can end with an underscore of its own.
  const closing = new RegExp(String.raw`\.*(${found.italic})?\.*$`);
  return {
    site: found.site ?? found.host ?? null,
    kind,
    code,
    path: `/${kind}${code && `/${code}`}${found.rest}`,
    query: (found.query ?? "").replace(/[._]+$/, ""),
    fragment: (found.fragment ?? "").replace(closing, ""),
  };
}

/**
 * A code as the server writes it, from one in any case, among marks or words, or in a link.
 * @param {string} text
 */
export function readCode(text) {
  return readLink(text)?.code ?? amongWords(visible(text));
}

/**
 * An address of this site, without the marks that a chat took for its end. The server has already
 * redirected a path that is no page at all.
 * @param {{ pathname: string, search: string, hash: string }} address
 */
export function tidyAddress({ pathname, search, hash }) {
  const link = /^\/([rtcp]\/|daily)/i.test(pathname) && readLink(pathname);
  const path = link && (link.code || link.kind === "daily") ? link.path : pathname;
  const cut = (/** @type {string} */ part) =>
    /^.?[\w=&.-]*/.exec(part)?.[0].replace(/\.+$/, "") ?? "";
  return path + cut(search) + cut(hash);
}

/** @param {string} text */
function visible(text) {
  return text.normalize("NFKC").replace(UNSEEN, "");
}

/** @param {string} text */
function unquoted(text) {
  return visible(text.replace(/(%[0-9a-f]{2})+/gi, decoded));
}

/** @param {string} escapes */
function decoded(escapes) {
  return new URLSearchParams(`text=${escapes}`).get("text") ?? "";
}

/**
 * Failing that, its letters and digits, which then name nothing.
 * @param {string} text
 */
function amongWords(text) {
  const letters = text.toUpperCase().replace(/[^A-Z0-9]/g, "");
  if (letters.length === 6) return letters;
  const words = `${text} ${text.replace(/[-\u2010-\u2015\u2212]/g, "")}`.split(/[^A-Za-z0-9]/);
  const codes = words.filter((word) => /^[2-9A-HJKMNP-Z]{6}$/i.test(word));
  // "thanks" has only a code's letters, so a word in capitals or with a digit comes first.
  const likely = codes.filter((word) => /\d|^[A-Z]+$/.test(word));
  const chosen = new Set((likely.length ? likely : codes).map((word) => word.toUpperCase()));
  return chosen.size === 1 ? [...chosen][0] : letters;
}
