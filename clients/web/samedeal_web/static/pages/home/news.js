/** What has happened in the player's challenges since they left, and what closes soon. */

/** @import { Attempt, ChallengeNews } from "messages" */
/** @import { Leaf } from "../../ui/dom.js" */
import { challengeTitle, named, placeInWords } from "../../challenge/words.js";
import { server } from "../../shell/server.js";
import { DAY, fromNow } from "../../ui/dates.js";
import { h } from "../../ui/dom.js";
import { formatScore, plural } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { redraw } from "../../ui/redraw.js";

const IN_VIEW = 4;

/** @param {ChallengeNews} news */
export function isFresh(news) {
  return news.invited || news.new > 0;
}

/** @param {ChallengeNews} news */
function closesSoon({ phase, closes_at }) {
  return phase === "open" && closes_at - server.now() < DAY;
}

export function newsPanel() {
  const element = h("section", { class: "panel stack tight news", hidden: true });

  /** @param {ChallengeNews[]} all */
  function show(all) {
    // The daily deal has a button of its own, and a recorded run waits for nothing.
    const told = all.filter(
      (news) => news.kind !== "daily" && (news.kind !== "quick" || isFresh(news)),
    );
    const rows = told.map(row);
    const list = (/** @type {HTMLElement[]} */ items) => h("ul", {}, items);
    const open = element.querySelector("details")?.open;
    const basis = rows.map(({ textContent }, index) => [told[index].challenge, textContent]);
    redraw(
      element,
      basis,
      () =>
        rows.length > 0 && [
          h("h2", {}, told.some(isFresh) ? "Since you left" : "Your challenges"),
          list(rows.slice(0, IN_VIEW)),
          rows.length > IN_VIEW &&
            h(
              "details",
              { open },
              h("summary", {}, `${rows.length - IN_VIEW} more`),
              list(rows.slice(IN_VIEW)),
            ),
        ],
    );
  }

  return { element, show };
}

/** @param {ChallengeNews} news */
function row(news) {
  const { challenge, phase, kind, closes_at, mine, ranked } = news;
  const place = mine && kind !== "quick" && placeInWords(mine, ranked);
  const facts = [
    challengeTitle(news),
    place && `you ${phase === "open" ? "are" : "came"} ${place}`,
    kind !== "quick" && (phase === "open" ? `closes ${fromNow(closes_at)}` : "closed"),
  ];
  return h(
    "li",
    {},
    h(
      "a",
      { href: `/c/${challenge}`, "data-key": challenge },
      h(
        "span",
        {},
        h("strong", {}, happened(news)),
        h("small", {}, facts.filter(Boolean).join(" · ")),
      ),
      isFresh(news)
        ? h("span", { class: "badge gold" }, "new")
        : closesSoon(news) && h("span", { class: "badge live" }, "closes soon"),
      icon("next"),
    ),
  );
}

/**
 * @param {ChallengeNews} news
 * @returns {Leaf[]}
 */
function happened(news) {
  const { league, phase, race, mine } = news;
  if (!league) return whatPlayersDid(news);
  const due = phase === "open" ? "is open for you to play" : "has closed";
  return [
    named(league),
    ": ",
    ...(race || mine
      ? whatPlayersDid({ ...news, invited: false })
      : [`round ${league.round} ${due}`]),
  ];
}

/**
 * @param {ChallengeNews} news
 * @returns {Leaf[]}
 */
function whatPlayersDid({
  kind,
  mode,
  by,
  race,
  mine,
  invited,
  new: count,
  newest,
  beaten_by,
  ranked,
}) {
  const own = by?.id === server.me.id;
  const maker = by ? named(by) : "Somebody";
  const score = (/** @type {Attempt} */ attempt) => formatScore(mode, attempt.score);
  if (invited) return [maker, " challenges you back"];
  if (mine && beaten_by.length > 0) {
    const [first] = beaten_by;
    const onTime = mine.moved !== false && first.won === mine.won;
    const level = onTime ? `on time, at ${score(mine)}` : `though level on ${score(mine)}`;
    const how = first.score === mine.score ? level : `${score(first)} to ${score(mine)}`;
    const rest = count - beaten_by.length;
    return [
      ...names(beaten_by, 0),
      " beat you",
      beaten_by.length === 1 && `, ${how}`,
      rest > 0 && `. ${rest.toLocaleString("en")} more played`,
    ];
  }
  if (count > 0 && newest.length > 0) {
    const deed =
      kind === "quick" ? " raced your recorded run" : own ? " played your challenge" : " played";
    return [
      ...names(newest, count - newest.length),
      deed,
      count === 1 && `, and scored ${score(newest[0])}`,
    ];
  }
  if (race && !mine) return ["Your attempt is under way"];
  if (!mine)
    return own ? ["You have not played your challenge"] : [maker, " is waiting for you to play"];
  return [`You scored ${score(mine)}`, ranked < 2 && ". Nobody else has played yet"];
}

/**
 * Like "Ana, Bo and 3 others".
 * @param {Attempt[]} attempts
 * @param {number} others
 */
function names(attempts, others) {
  const all = [
    ...attempts.map(({ player }) => named(player)),
    ...(others > 0 ? [plural(others, "other")] : []),
  ];
  return all.flatMap((name, index) => [
    index > 0 && (index < all.length - 1 ? ", " : " and "),
    name,
  ]);
}
