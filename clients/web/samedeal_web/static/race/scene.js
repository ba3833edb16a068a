/** A scene is one screen of a race: its lobby, the table, a spectator's view or the result. */

/** @import { Feed } from "./feed.js" */

/**
 * @typedef {object} Setting
 * @property {Feed} feed
 * @property {AbortSignal} signal Aborts when the scene ends.
 * @property {(until: Promise<unknown>) => Promise<unknown>} linger Keeps the scene up meanwhile.
 */
/** @typedef {(setting: Setting) => HTMLElement} Scene */

export {};
