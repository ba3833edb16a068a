/** The one connection to the server. It says hello, keeps a heartbeat and reconnects by itself. */

/** @import { Event as Message, Request, Welcome } from "messages" */
import { cookieToken, renewCookie, storedToken } from "./cookie.js";
import { seemsDown } from "./probe.js";
import { keep, recall } from "./storage.js";

/**
 * @template {Message["type"]} T
 * @typedef {Extract<Message, { type: T }>} MessageOf
 */
/** @typedef {"connecting" | "online" | "offline" | "unavailable" | "refused"} State */

const QUIET_BEFORE_PING = 5000;
const ANSWER_WITHIN = 2000;
const PATIENCE = 8000;
const LONGEST_RETRY = 4000;
const POLICY_VIOLATION = 1008;
const SIGNED_OUT = "this device was signed out";
const REMOVED = "this player has been removed";

/** An `error` reply, or the code `disconnected` when the outcome of a request is unknown. */
export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * @param {unknown} error
 * @param {...string} codes
 * @returns {error is Refusal}
 */
export function refused(error, ...codes) {
  return error instanceof Refusal && (codes.length === 0 || codes.includes(error.code));
}

export function socketUrl() {
  return `${location.origin.replace(/^http/, "ws")}/ws`;
}

class Server extends EventTarget {
  /** @type {State} */
  state = "connecting";
  /** Why the server turned this browser away, in the state `refused`. */
  reason = "";
  /** @type {Welcome | null} */
  #welcome = null;
  /** @type {WebSocket | null} */
  #socket = null;
  #greeted = false;
  /** @type {Map<number, (reply: Message) => void>} */
  #waiting = new Map();
  #nextId = 1;
  #failures = 0;
  #stalls = 0;
  #retry = 0;
  #heardAt = 0;
  #pingedAt = 0;
  #clock = { offset: Date.now() - performance.now(), roundTrip: Infinity };

  constructor() {
    super();
    setInterval(() => this.#beat(), 1000);
    addEventListener("online", () => this.#wake());
    // A page that comes back from the browser's history has heard of no change meanwhile.
    for (const type of ["storage", "pageshow"]) addEventListener(type, () => this.#followTabs());
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
  }

  /** The newest `welcome`. Pages are shown only once there is one. */
  get welcome() {
    if (!this.#welcome) throw new Error("the server has not said welcome yet");
    return this.#welcome;
  }

  get me() {
    return this.welcome.player;
  }

  /** The server's clock, in Unix milliseconds. */
  now() {
    return performance.now() + this.#clock.offset;
  }

  /**
   * Send a request, waiting for a connection if there is none. Rejects with a `Refusal`.
   * @template {Message["type"]} T
   * @param {Request} request
   * @param {T} [_reply] The type of the reply, for the type checker.
   * @returns {Promise<MessageOf<T>>}
   */
  async ask(request, _reply) {
    while (!this.#greeted) await this.connected();
    return /** @type {MessageOf<T>} */ (await this.#send(request));
  }

  /**
   * Hear every message of a type, replies included, until the signal aborts.
   * @template {Message["type"]} T
   * @param {T} type
   * @param {(message: MessageOf<T>) => void} listener
   * @param {AbortSignal} [signal]
   */
  on(type, listener, signal) {
    const hear = (/** @type {Event} */ event) =>
      listener(/** @type {CustomEvent} */ (event).detail);
    this.addEventListener(type, hear, { signal });
  }

  /** Whether a request would be sent at once. */
  get greeted() {
    return this.#greeted;
  }

  /** Whether there is a connection, and every request on it has been answered. */
  get settled() {
    return this.#greeted && this.#waiting.size === 0;
  }

  /** @returns {Promise<unknown>} */
  async connected() {
    if (this.#greeted) return;
    return new Promise((resolve) => this.addEventListener("connected", resolve, { once: true }));
  }

  connect() {
    clearTimeout(this.#retry);
    const socket = new WebSocket(socketUrl());
    this.#socket = socket;
    this.#heardAt = this.#pingedAt = performance.now();
    const spare = storedToken() ? undefined : cookieToken();
    socket.onopen = () => this.#hello(spare);
    socket.onmessage = (frame) => this.#hear(JSON.parse(frame.data));
    socket.onclose = ({ code, reason }) => this.#drop(code === POLICY_VIOLATION ? reason : "");
  }

  /**
   * As the stored token's player, or else the cookie's, or else a new guest.
   * @param {ReturnType<typeof cookieToken>} [spare] The cookie's token, if it has been asked for.
   * @param {string[]} [unknown] The tokens that the server has turned down.
   * @returns {Promise<void>}
   */
  async #hello(spare, unknown = []) {
    const socket = this.#socket;
    const inCookie = storedToken() ? null : await (spare ?? cookieToken());
    if (socket !== this.#socket) return;
    if (inCookie === undefined) return this.#drop();
    const stored = storedToken();
    const token = stored ?? (inCookie && !unknown.includes(inCookie) ? inCookie : null);
    if (!token && this.reason === SIGNED_OUT) {
      keep("name", null);
      keep("farewell", "This device was signed out, so you are a new guest.");
    }
    if (!token && this.reason === REMOVED) keep("name", null);
    const name = token ? null : recall("name", null);
    const sentAt = performance.now();
    try {
      const welcome = /** @type {Welcome} */ (
        await this.#send({ type: "hello", protocol: 2, token, name })
      );
      // Another tab may have changed the token meanwhile, and the newer one stands.
      if (storedToken() === stored || !storedToken()) keep("token", welcome.token);
      const { id } = welcome.player;
      const changed = this.#welcome && this.#welcome.player.id !== id;
      if (changed || !storedToken()?.startsWith(`${id}.`)) return location.reload();
      renewCookie();
      this.#clock.roundTrip = Infinity;
      this.#setClock(welcome.now, sentAt);
      this.#welcome = welcome;
      this.#greeted = true;
      this.#failures = 0;
      this.#become("online");
      this.dispatchEvent(new Event("connected"));
    } catch (error) {
      if (token && refused(error, "bad_token")) {
        if (storedToken() === token) keep("token", null);
        return this.#hello(spare, [...unknown, token]);
      }
      if (name && refused(error, "not_allowed")) {
        keep("name", null);
        return this.#hello(spare, unknown);
      }
      if (!(error instanceof Refusal)) throw error;
      if (error.code !== "disconnected")
        this.#drop(error.code === "unavailable" ? "" : error.message);
    }
  }

  /**
   * @param {Request} request
   * @returns {Promise<Message>}
   */
  #send(request) {
    const id = this.#nextId++;
    this.#socket?.send(JSON.stringify({ ...request, id }));
    const answered = request.type === "move" ? this.#expectAnswer() : undefined;
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, (reply) => {
        clearTimeout(answered);
        if (reply.type === "board") this.#stalls = 0;
        if (reply.type === "error") reject(new Refusal(reply.code, reply.message));
        else resolve(reply);
      });
    });
  }

  /** A line that is silent after a move has stalled. One that is only slow gets longer each time. */
  #expectAnswer() {
    const { roundTrip } = this.#clock;
    const sentAt = performance.now();
    const stalled = () => {
      if (this.#heardAt > sentAt) return;
      this.#stalls++;
      this.#drop();
    };
    const usual = Math.max(ANSWER_WITHIN, Number.isFinite(roundTrip) ? 4 * roundTrip : 0);
    return setTimeout(stalled, usual * 2 ** this.#stalls);
  }

  /** @param {Message} message */
  #hear(message) {
    this.#heardAt = performance.now();
    if (message.type === "player" && this.#welcome) this.#welcome.player = message.player;
    if (this.#greeted && message.type !== "pong" && message.type !== "ok") {
      const down = message.type === "error" && message.code === "unavailable";
      this.#become(down ? "unavailable" : "online");
    }
    this.dispatchEvent(new CustomEvent(message.type, { detail: message }));
    this.#waiting.get(Number(message.re))?.(message);
    this.#waiting.delete(Number(message.re));
  }

  /** Every tab of a browser is the same player. */
  #followTabs() {
    const token = storedToken();
    if (!token || !this.#welcome) return;
    if (token.startsWith(`${this.me.id}.`)) this.#welcome.token = token;
    else location.reload();
  }

  #beat() {
    if (!this.#socket) return;
    const now = performance.now();
    // Silence is counted from a ping, so a tab whose timers slept is not taken for a dead line.
    const unanswered = this.#pingedAt >= this.#heardAt;
    if (unanswered && now - this.#pingedAt > PATIENCE) this.#drop();
    else if (!unanswered && now - this.#heardAt > QUIET_BEFORE_PING) this.#ping();
  }

  #ping() {
    const sentAt = performance.now();
    this.#pingedAt = sentAt;
    if (!this.#greeted) return;
    this.#send({ type: "ping" }).then(
      (pong) => pong.type === "pong" && this.#setClock(pong.now, sentAt),
      () => {},
    );
  }

  /** A phone that was locked may hold a dead socket, and its own clock may have stood still. */
  #wake() {
    this.#clock.roundTrip = Infinity;
    if (this.#socket) this.#ping();
    else if (this.#failures) this.#reconnect();
  }

  /**
   * The quickest exchange gives the best reading.
   * @param {number} serverTime
   * @param {number} sentAt
   */
  #setClock(serverTime, sentAt) {
    const roundTrip = performance.now() - sentAt;
    if (roundTrip > this.#clock.roundTrip * 1.5) return;
    this.#clock = { offset: serverTime - sentAt - roundTrip / 2, roundTrip };
  }

  #drop(reason = "") {
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
    this.#greeted = false;
    this.reason = reason;
    this.#become(reason ? "refused" : "offline");
    for (const answer of this.#waiting.values()) {
      answer({ type: "error", code: "disconnected", message: "the connection was lost" });
    }
    this.#waiting.clear();
    this.#retryLater();
  }

  #retryLater() {
    clearTimeout(this.#retry);
    const longest = Math.min(LONGEST_RETRY, 250 * 2 ** this.#failures++);
    this.#retry = setTimeout(() => this.#reconnect(), longest * (0.5 + Math.random() / 2));
  }

  /** Most breaks are blips, so the first try does not spend a round trip on asking. */
  async #reconnect() {
    clearTimeout(this.#retry);
    const down = this.#failures > 1 && (await seemsDown());
    if (this.#socket) return;
    if (down) this.#retryLater();
    else this.connect();
  }

  /** @param {State} state */
  #become(state) {
    if (state === this.state) return;
    this.state = state;
    this.dispatchEvent(new Event("state"));
  }
}

export const server = new Server();
