// Made from the pydantic models by `python scripts/generate.py`.

/** What a client sends. */
export type Request = HelloRequest | RenameRequest | PingRequest | CreateRequest | JoinRequest | ReadyRequest | StartRequest | LeaveRequest | AddBotRequest | RemovePlayerRequest | PlayRequest | RematchRequest | ReplayRequest | GetRecordRequest | WatchRequest | UnwatchRequest | ListRacesRequest | GetProgressRequest | GetFramesRequest | SetListedRequest | GetHintRequest | PlayDailyRequest | GetAnalysisRequest | QueueRequest | WatchTournamentRequest;

/** What the server sends. */
export type Event = Welcome | PlayerChanged | Pong | Ok | Error | Race | Board | Scores | Record | Spectators | LiveRaces | Progress | Frames | Hint | Analysis | Queued | Tournament;

/** The host seats a house bot. Answered by `race`. */
export interface AddBotRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  race: string;
  type: "add_bot";
  strength?: "easy" | "medium" | "hard";
}

/** Opens a lobby with the caller seated as host. Answered by `race`. */
export interface CreateRequest {
  deal?: "winnable" | "any" | null;
  time_limit?: number | null;
  idle_limit?: number | null;
  countdown?: number | null;
  undo?: "free" | "safe" | "off" | null;
  watch?: "open" | "fog" | "sealed" | null;
  listed?: boolean | null;
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  type: "create";
  mode: "aces-up" | "aces-up-strict" | "vegas-3" | "vegas-1";
  seats?: number;
  running_total?: boolean;
  seed?: string | null;
  deck?: string | null;
}

/** What was possible in a race, once its record is public. Answered by `analysis`. */
export interface GetAnalysisRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  race: string;
  type: "analysis";
  /** Whose games to review. Left out, the eight best ranked and the caller's own. */
  players?: string[] | null;
}

/** Answered by `frames`, once the race is over. */
export interface GetFramesRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  race: string;
  type: "frames";
  player: string;
  /** The `seq` of the first frame wanted. */
  offset?: number;
}

/** One seat only, and it makes the game assisted. Answered by `hint`. */
export interface GetHintRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  race: string;
  type: "hint";
}

/** Answered by `progress`, at any phase. */
export interface GetProgressRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  race: string;
  type: "progress";
}

/** Answered by `record`, once the race is over. */
export interface GetRecordRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  race: string;
  type: "record";
}

/** Comes first. Without a token it makes a guest. Answered by `welcome`. */
export interface HelloRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  type: "hello";
  /** With a token, this renames the player. */
  name?: string | null;
  token?: string | null;
  /** Declares this player a program, for good. */
  bot?: boolean;
  protocol?: number | null;
}

/** Takes a seat, or resumes one; the player's `board` then follows. Answered by `race`. */
export interface JoinRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  race: string;
  type: "join";
}

/** Frees a seat in the lobby, or stops at the present score. Answered by `race`. */
export interface LeaveRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  race: string;
  type: "leave";
}

/** Answered by `live_races`. */
export interface ListRacesRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  type: "live_races";
  limit?: number;
}

/** A heartbeat for clients that cannot send a WebSocket ping. Answered by `pong`. */
export interface PingRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  type: "ping";
}

/** Makes a move. Answered by `board`, once the move is stored. */
export interface PlayRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  race: string;
  type: "move";
  /** Numbers the player's moves from 1. A move that is sent again is not played twice. */
  seq: number;
  move: string;
}

/** Starts today's deal, or gives the caller's one attempt at it again. Answered by `race`. */
export interface PlayDailyRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  type: "daily";
  mode: "aces-up" | "aces-up-strict" | "vegas-3" | "vegas-1";
  /** Vegas: whether the game adds to the running total. Off sets the total to 0. */
  running_total?: boolean;
}

/** Asks for a quick match. Answered by `queued`. */
export interface QueueRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  type: "queue";
  mode: "aces-up" | "aces-up-strict" | "vegas-3" | "vegas-1";
}

/** The countdown starts when every seat is taken and ready. Answered by `race`. */
export interface ReadyRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  race: string;
  type: "ready";
  ready?: boolean;
}

/** Offers or accepts a new deal for the same players and settings. Answered by `race`. */
export interface RematchRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  race: string;
  type: "rematch";
}

/** The host removes a player from the lobby, for good. Answered by `race`. */
export interface RemovePlayerRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  race: string;
  type: "remove_player";
  player: string;
}

/** Changes the caller's name, also in their open races. Answered by `player`. */
export interface RenameRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  type: "rename";
  name: string;
}

/** Opens a lobby on a finished race's deal, which counts for nothing. Answered by `race`. */
export interface ReplayRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  race: string;
  type: "replay";
  seats?: number;
  running_total?: boolean;
}

/** The host puts a race on the list of live races, or takes it off. Answered by `race`. */
export interface SetListedRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  race: string;
  type: "set_listed";
  listed: boolean;
}

/** The host starts the countdown with whoever is seated. Answered by `race`. */
export interface StartRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  race: string;
  type: "start";
}

/** Stops the pushes of a race on this connection, and gives up no seat. Answered by `ok`. */
export interface UnwatchRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  race: string;
  type: "unwatch";
}

/** Answered by `race`; `scores` and the `board`s that the caller may see follow. */
export interface WatchRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  race: string;
  type: "watch";
  /** Whose boards to send. Left out, those of the first sixteen seats. */
  players?: string[] | null;
  /** A tournament's caster key, which shows its boards open. */
  key?: string | null;
  /** Go on to the newest rematch of this race, if it has one. */
  newest?: boolean;
}

/** Answered by `tournament`. */
export interface WatchTournamentRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  type: "watch_tournament";
  tournament: string;
}

export interface AcesUpView {
  game: "aces-up";
  columns: string[][];
  stock: number;
}

/** The reply takes a second at most. If it is not `complete`, the whole is pushed once it is. */
export interface Analysis {
  type: "analysis";
  race: string;
  complete: boolean;
  /** Whether the deal could be won. Null: not proven either way, or not worked out yet. */
  winnable: boolean | null;
  /** The best score found, by the solver or by a player. */
  best: number;
  /** Moves that reach `best` from the deal. */
  line: string[];
  players: Review[];
  /** In a reply: the request's `id`. */
  re?: number | string;
}

/** One player's cards. */
export interface Board {
  type: "board";
  race: string;
  player: string;
  seq: number;
  score: number;
  status: "playing" | "won" | "finished";
  stuck: boolean;
  /** Every move that the server would accept now. Empty for anyone but the board's player. */
  legal: string[];
  board: AcesUpView | VegasView;
  /** Whether `undo` would take back a move that showed a new card, and so count as assistance. */
  undo_peeks: boolean;
  /** Solo Vegas: the running total, with this game in it. */
  total: number | null;
  /** In a reply: the request's `id`. */
  re?: number | string;
}

export interface ColumnView {
  down: number;
  up: string[];
}

export interface Curve {
  id: string;
  /** Milliseconds since the start and the score from then on, for each change. */
  points: [number, number][];
}

/** A refusal. It changes nothing, except that after `unavailable` the outcome is unknown. */
export interface Error {
  type: "error";
  code: string;
  message: string;
  /** In a reply: the request's `id`. */
  re?: number | string;
}

export interface Frame {
  seq: number;
  time: number;
  /** The move that led here. Null for the deal. */
  move: string | null;
  score: number;
  status: "playing" | "won" | "finished";
  board: AcesUpView | VegasView;
}

/** A page of one player's replay: their board after each move. */
export interface Frames {
  type: "frames";
  race: string;
  player: string;
  total: number;
  frames: Frame[];
  /** In a reply: the request's `id`. */
  re?: number | string;
}

/** The next move of a winning line if one is found, and otherwise of the best line found. */
export interface Hint {
  type: "hint";
  race: string;
  /** The `seq` of the board that this hint is for. */
  seq: number;
  /** Null if no line was found that beats the present score. */
  move: string | null;
  /** True: the line wins. False: no line can, short of `undo`. Null: not proven either way. */
  winning: boolean | null;
  /** The score that the line reaches. */
  best: number;
  /** In a reply: the request's `id`. */
  re?: number | string;
}

export interface Leader {
  id: string;
  name: string;
  bot: boolean;
  score: number;
}

export interface LiveRace {
  race: string;
  mode: "aces-up" | "aces-up-strict" | "vegas-3" | "vegas-1";
  kind: "casual" | "quick" | "daily" | "tournament";
  watch: "open" | "fog" | "sealed";
  players: number;
  /** The two highest scores. */
  leaders: Leader[];
  spectators: number;
  starts_at: number;
  ends_at: number | null;
  tournament: string | null;
}

/** The listed races that are running, the best to watch first. */
export interface LiveRaces {
  type: "live_races";
  total: number;
  races: LiveRace[];
  /** In a reply: the request's `id`. */
  re?: number | string;
}

/** The reply to a request that has nothing to show. */
export interface Ok {
  type: "ok";
  /** In a reply: the request's `id`. */
  re?: number | string;
}

export interface Player {
  id: string;
  name: string;
  bot: boolean;
}

/** The caller's new name. Also pushed to their other connections. */
export interface PlayerChanged {
  type: "player";
  player: Player;
  /** In a reply: the request's `id`. */
  re?: number | string;
}

export interface Pong {
  type: "pong";
  now: number;
  /** In a reply: the request's `id`. */
  re?: number | string;
}

/** Score over time, for the twenty highest scores and the caller. */
export interface Progress {
  type: "progress";
  race: string;
  duration: number;
  players: Curve[];
  /** In a reply: the request's `id`. */
  re?: number | string;
}

export interface Queued {
  type: "queued";
  /** In a reply: the request's `id`. */
  re?: number | string;
}

/** Pushed on each change of seats or phase. */
export interface Race {
  type: "race";
  race: string;
  version: number;
  phase: "lobby" | "countdown" | "running" | "over" | "cancelled";
  mode: "aces-up" | "aces-up-strict" | "vegas-3" | "vegas-1";
  host: string | null;
  settings: Settings;
  commitment: string | null;
  seed: string | null;
  starts_at: number | null;
  /** When the time limit falls, or once over, when the race ended. */
  ends_at: number | null;
  players: Racer[];
  kind: "casual" | "quick" | "daily" | "tournament";
  /** Who chose the deal. Only the server's own can count on a leaderboard. */
  source: "server" | "seed" | "deck" | "replay";
  ending: "all_stopped" | "time_limit" | "idle_limit" | null;
  /** The race that follows this one. */
  rematch: string | null;
  /** The race that this one is a rematch of. */
  previous: string | null;
  tournament: string | null;
  /** The UTC day of a daily deal. */
  day: string | null;
  /** When a daily deal's seed and record become public, until they have. */
  opens_at: number | null;
  /** In a reply: the request's `id`. */
  re?: number | string;
}

export interface Racer {
  id: string;
  name: string;
  bot: boolean;
  ready: boolean;
  seq: number;
  score: number;
  status: "playing" | "won" | "finished";
  rank: number | null;
  /** Set for a house bot. */
  strength: "easy" | "medium" | "hard" | null;
  /** Whether they took a hint, or undid a move that showed a new card. */
  assisted: boolean;
  /** Their tally over this race and the ones that it is a rematch of. */
  wins: number;
  /** Once over: milliseconds from the start until they first reached their final score. */
  time: number | null;
  rating: RatingChange | null;
}

export interface RatingChange {
  before: number;
  after: number;
  provisional: boolean;
}

/** All that is needed to check a finished race. */
export interface Record {
  type: "record";
  race: string;
  mode: "aces-up" | "aces-up-strict" | "vegas-3" | "vegas-1";
  seed: string | null;
  commitment: string | null;
  deck: string;
  settings: Settings;
  players: RecordedPlayer[];
  started_at: number | null;
  format: number;
  /** In a reply: the request's `id`. */
  re?: number | string;
}

export interface RecordedPlayer {
  id: string;
  name: string;
  bot: boolean;
  score: number;
  rank: number;
  moves: string[];
  /** For each move, milliseconds since the start. */
  times: number[];
}

/** One player's game, without the moves that they took back. */
export interface Review {
  id: string;
  /** `won`. `still_winnable`: they stopped with a win in reach. `lost`: move `lost_at` gave the win away. `unwinnable`: the deal had no win. `not_proven`: the search could not name the move, though it may give bounds. `pending`: not worked out yet. */
  outcome: "won" | "still_winnable" | "lost" | "unwinnable" | "not_proven" | "pending";
  /** The last `seq` after which a win was found. 0 is the deal. */
  winnable_until: number | null;
  /** A move that keeps the win, on the board after `winnable_until`. */
  better: string | null;
  /** The first `seq` after which the win was proven gone. */
  lost_at: number | null;
  /** The move numbered `lost_at`. */
  played: string | null;
}

export interface Score {
  id: string;
  seq: number;
  score: number;
  status: "playing" | "won" | "finished";
}

/** Pushed when anyone's `seq`, score or status changes. */
export interface Scores {
  type: "scores";
  race: string;
  players: Score[];
  /** When the race will end if nobody moves. */
  idle_at: number | null;
  /** In a reply: the request's `id`. */
  re?: number | string;
}

export interface Settings {
  seats: number;
  deal: "winnable" | "any";
  time_limit: number | null;
  idle_limit: number;
  countdown: number;
  undo: "free" | "safe" | "off";
  watch: "open" | "fog" | "sealed";
  /** Whether the race appears among the live races. */
  listed: boolean;
  /** Solo Vegas: whether the game adds to the running total. Off sets the total to 0. */
  running_total: boolean;
}

/** How many connections watch a race without a seat in it, over all nodes. */
export interface Spectators {
  type: "spectators";
  race: string;
  count: number;
  /** In a reply: the request's `id`. */
  re?: number | string;
}

export interface Tournament {
  type: "tournament";
  tournament: string;
  /** In a reply: the request's `id`. */
  re?: number | string;
}

export interface VegasView {
  game: "vegas";
  columns: ColumnView[];
  stock: number;
  /** The top three cards, or all of them if there are fewer. */
  waste: string[];
  waste_size: number;
  /** How many cards of each suit are home. */
  foundations: { [key: string]: number };
  pass: number;
  passes: number;
}

export interface Welcome {
  type: "welcome";
  player: Player;
  /** The player's only credential. Keep it to come back as them. */
  token: string;
  now: number;
  /** The races where this player has a seat and that have not ended. */
  races: string[];
  protocol: number;
  /** The Vegas running total. */
  total: number;
  /** Where links for others should point. Null means the address that the client used. */
  public_url: string | null;
  /** Whether the node listens on loopback alone, with no public address. */
  local_only: boolean;
  /** In a reply: the request's `id`. */
  re?: number | string;
}
