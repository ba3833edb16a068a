/** Cards as the protocol writes them, and as a player says them. */

/** A card that lies face down, or that is face up in the game but not known here yet. */
export const UNKNOWN = "";
/** A face-up card that a spectator may not see yet. */
export const FOGGED = "??";

export const RANKS = "A23456789TJQK";
/** @type {Record<string, string>} */
export const SUITS = { S: "spades", H: "hearts", C: "clubs", D: "diamonds" };
/** @type {Record<string, string>} */
const RANK_NAMES = { A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King" };

/** @param {string} card */
export function isKnown(card) {
  return card !== UNKNOWN && card !== FOGGED;
}

/** @param {string} card */
export function cardName(card) {
  if (!isKnown(card)) return card === FOGGED ? "Card in the fog" : "card";
  return `${RANK_NAMES[card[0]] ?? card[0]} of ${SUITS[card[1]]}`;
}
