// Made from the pydantic models by `python scripts/generate.py`.

/** What a client sends. */
export type Request = HelloRequest | RenameRequest | PingRequest | NewTokenRequest | SignOutOthersRequest | DownloadDataRequest | EraseMeRequest | CreateRequest | JoinRequest | ReadyRequest | StartRequest | LeaveRequest | AddBotRequest | RemovePlayerRequest | PlayRequest | RematchRequest | ReplayRequest | GetRecordRequest | GetDealRequest | WatchRequest | UnwatchRequest | ListRacesRequest | GetProgressRequest | GetFramesRequest | GetForecastsRequest | SetListedRequest | GetHintRequest | PlayDailyRequest | GetAnalysisRequest | GetCoachRequest | TryFromRequest | CreateChallengeRequest | LobbyToChallengeRequest | PlayChallengeRequest | PractiseChallengeRequest | ChallengeBackRequest | CloseChallengeRequest | WatchChallengeRequest | WatchDailyRequest | UnwatchChallengeRequest | GetGhostsRequest | ListChallengesRequest | QueueRequest | UnqueueRequest | AcceptBotRequest | AcceptRunRequest | GetLeaderboardRequest | UnwatchLeaderboardRequest | GetProfileRequest | CreateTournamentRequest | JoinTournamentRequest | LeaveTournamentRequest | WatchTournamentRequest | UnwatchTournamentRequest | GetTournamentRoundRequest | ListTournamentsRequest | StartTournamentRequest | HoldTournamentRequest | ResumeTournamentRequest | EndTournamentRequest | CancelTournamentRequest | AddTournamentBotsRequest | RemoveEntrantRequest | SetResultRequest | IssueEntryKeyRequest | ClaimEntryRequest | RecoverTournamentRequest | RerunTournamentRequest | PauseEntryRequest | SetApprovalRequest | ListApplicantsRequest | DecideEntryRequest | ReplaceKeyRequest | ListSeasonsRequest | SetCasterDelayRequest | GetBroadcastRequest | ReportRequest | ModerateRequest | UndoActRequest | ListCasesRequest | ListActsRequest | GetSealedFramesRequest;

/** What the server sends. */
export type Event = Welcome | PlayerChanged | Token | Pong | Ok | Error | Race | Board | Scores | Record | Dealt | Spectators | LiveRaces | Progress | Frames | Forecast | Forecasts | Hint | Analysis | Coach | Challenge | Ghosts | Challenges | Queued | Unqueued | Leaderboard | Profile | Tournament | TournamentRound | EntryKey | Tournaments | Seasons | Applicants | Broadcast | Cases | Acts | OwnData;

/** Ends the caller's wait with an unrated race against a house bot. Answered by `race`. A caller who has just been paired is given that race instead. */
export interface AcceptBotRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  type: "accept_bot";
  strength?: "easy" | "medium" | "hard" | "expert";
}

/** Ends the caller's wait with an attempt beside a recorded run. Answered by `race`. By it the caller agrees that their own run may be raced by others. With no run to race, they play first. A caller who has just been paired is given that race instead. */
export interface AcceptRunRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  type: "accept_run";
}

/** The host seats a house bot. Answered by `race`. */
export interface AddBotRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  race: string;
  type: "add_bot";
  strength?: "easy" | "medium" | "hard" | "expert";
}

/** The organiser enters house bots. Answered by `tournament`. */
export interface AddTournamentBotsRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  tournament: string;
  type: "add_tournament_bots";
  count?: number;
  strength?: "easy" | "medium" | "hard" | "expert";
}

/** The organiser calls it off, with no winner. Answered by `tournament`. */
export interface CancelTournamentRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  tournament: string;
  type: "cancel_tournament";
}

/** Opens a new deal for the two in `tally`, or gives the one they have. Answered by `challenge`. The caller's attempt must have ended. */
export interface ChallengeBackRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  challenge: string;
  type: "challenge_back";
}

/** Takes over an entry, and its seat in the present race. Answered by `tournament`. */
export interface ClaimEntryRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  tournament: string;
  type: "claim_entry";
  /** Left out, the caller takes back the entry that they made, from the device that holds it. */
  key?: string | null;
  /** Move nothing, but be refused if the claim would be. */
  check?: boolean;
}

/** Its maker stops new attempts. Those in play still count. Answered by `challenge`. */
export interface CloseChallengeRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  challenge: string;
  type: "close_challenge";
}

/** Opens a lobby with the caller seated as host. Answered by `race`. */
export interface CreateRequest {
  deal?: "winnable" | "playable" | "any" | null;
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
  /** 52 cards in the order of dealing, or a Vegas deal as another solver writes it. */
  deck?: string | null;
}

/** Opens a deal that anyone with its code can play once. Answered by `challenge`. An attempt is always sealed and never listed, whatever `watch` and `listed` say. */
export interface CreateChallengeRequest {
  deal?: "winnable" | "playable" | "any" | null;
  time_limit?: number | null;
  idle_limit?: number | null;
  countdown?: number | null;
  undo?: "free" | "safe" | "off" | null;
  watch?: "open" | "fog" | "sealed" | null;
  listed?: boolean | null;
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  type: "create_challenge";
  mode?: "aces-up" | "aces-up-strict" | "vegas-3" | "vegas-1" | null;
  /** In place of `mode`: a finished race of the caller's, whose games are the first attempts. */
  race?: string | null;
  /** Seconds. */
  open_for?: number;
}

/** The caller organises it and is not entered. Answered by `tournament`, with its two keys. */
export interface CreateTournamentRequest {
  deal?: "winnable" | "playable" | "any" | null;
  time_limit?: number | null;
  idle_limit?: number | null;
  countdown?: number | null;
  undo?: "free" | "safe" | "off" | null;
  watch?: "open" | "fog" | "sealed" | null;
  listed?: boolean | null;
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  type: "create_tournament";
  name: string;
  format: "series" | "swiss" | "knockout" | "league" | "arena";
  mode: "aces-up" | "aces-up-strict" | "vegas-3" | "vegas-1";
  /** For a series, a Swiss or a league. A knockout has as many as its field needs. */
  rounds?: number;
  /** Between rounds, or a player's races in an arena. A league's or an arena's default is 0. */
  pause?: number;
  /** When it starts by itself, at most a year ahead. Left out, the organiser starts it. */
  starts_at?: number | null;
  /** How many may enter. */
  seats?: number;
  /** Whether `join_tournament` only applies, until the organiser answers with `decide_entry`. */
  approval?: boolean;
  /** A league needs it: the seconds for which each round is open. */
  round_length?: number | null;
  /** League: how many of each player's worst rounds do not count. */
  drop?: number;
  /** League: whether a new season follows each in which somebody played. */
  repeat?: boolean;
  /** An arena needs it: the seconds for which it pairs players. */
  duration?: number | null;
  /** The seconds by which whoever watches with the caster's key is kept behind. */
  caster_delay?: number;
}

/** The organiser lets an applicant in, or declines them for good. Answered by `tournament`. */
export interface DecideEntryRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  tournament: string;
  type: "decide_entry";
  player: string;
  admit: boolean;
}

/** What the server keeps about the caller. Answered by `own_data`. */
export interface DownloadDataRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  type: "download_data";
}

/** The organiser ends it early; races stop at their present scores. Answered by `tournament`. */
export interface EndTournamentRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  tournament: string;
  type: "end_tournament";
}

/** Erases the caller for good. Answered by `ok`, and then their connections close. */
export interface EraseMeRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  type: "erase_me";
  /** The caller's own id. */
  confirm: string;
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

/** Answered by `broadcast`. Nothing is pushed, so ask about once a second. */
export interface GetBroadcastRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  tournament: string;
  type: "broadcast";
  /** The caster's key. With it the answer is as far behind as the caster's races. */
  key?: string | null;
}

/** A player's mistakes and luck, once the race's record is public. Answered by `coach`. */
export interface GetCoachRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  race: string;
  type: "coach";
  /** Left out, the caller. */
  player?: string | null;
}

/** Answered by `deal`, once the record is public. */
export interface GetDealRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  race: string;
  type: "deal";
}

/** Answered by `forecasts`, once the race's record is public. */
export interface GetForecastsRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  race: string;
  type: "forecasts";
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

/** Answered by `ghosts`, with the caller's own attempt among them. */
export interface GetGhostsRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  challenge: string;
  type: "ghosts";
  /** Only these players' attempts. */
  players?: string[] | null;
}

/** One seat only, and it makes the game assisted. Answered by `hint`. */
export interface GetHintRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  race: string;
  type: "hint";
}

/** Answered by `leaderboard`. */
export interface GetLeaderboardRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  type: "leaderboard";
  /** `bankroll` is empty outside Vegas. */
  board: "rating" | "wins" | "best" | "bankroll" | "daily";
  mode: "aces-up" | "aces-up-strict" | "vegas-3" | "vegas-1";
  /** The present UTC day, the week since Monday, or all time. `rating` and `daily` ignore it. */
  period?: "day" | "week" | "all";
  /** How many rows to skip. */
  offset?: number;
  limit?: number;
  /** Give the page with the caller in its middle. For one who is not listed, `offset` holds. */
  around_me?: boolean;
  /** For `daily`: a UTC day, like `2027-01-31`. Left out, today. */
  day?: string | null;
  /** Push this page whenever it changes, in place of any that this connection asked for before. */
  live?: boolean;
}

/** Answered by `profile`. */
export interface GetProfileRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  type: "profile";
  /** Left out, the caller. */
  player?: string | null;
  /** How many recent races to list. */
  races?: number;
}

/** Answered by `progress`, at any phase. */
export interface GetProgressRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  race: string;
  type: "progress";
  /** Whose scores to send. Left out, the twenty highest and the caller's. */
  players?: string[] | null;
}

/** Answered by `record`, once the race is over. */
export interface GetRecordRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  race: string;
  type: "record";
}

/** For a moderator: `frames` of a finished game, unless they can still play its deal. */
export interface GetSealedFramesRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  race: string;
  type: "sealed_frames";
  player: string;
  offset?: number;
}

/** Answered by `tournament_round`, for any round that has been paired. */
export interface GetTournamentRoundRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  tournament: string;
  type: "tournament_round";
  round: number;
  /** The tables to send of a large field, or of a single table the seats. */
  window?: WindowRequest | null;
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
  /** 1 or 2. Left out, 1. */
  protocol?: number | null;
  /** On protocol 2: be sent every row of a large field, as on 1, and never an excerpt. */
  whole_field?: boolean;
}

/** The organiser keeps the next round from starting. Answered by `tournament`. */
export interface HoldTournamentRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  tournament: string;
  type: "hold_tournament";
}

/** The organiser asks for a key that moves an entry to a new device. Answered by `entry_key`. */
export interface IssueEntryKeyRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  tournament: string;
  type: "entry_key";
  player: string;
  /** The start of a link that the key completes, for the reply's `qr`. */
  link?: string | null;
}

/** Takes a seat, or resumes one; the player's `board` then follows. Answered by `race`. */
export interface JoinRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  race: string;
  type: "join";
}

/** Enters or applies, or comes back after a pause or withdrawing. Safe to repeat. Answered by `tournament`. */
export interface JoinTournamentRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  tournament: string;
  type: "join_tournament";
}

/** Frees a seat in the lobby, or stops at the present score. Answered by `race`. From a player who has stopped already, it skips to the result if only house bots are playing. */
export interface LeaveRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  race: string;
  type: "leave";
}

/** Withdraws, and stops the caller's present race. Answered by `tournament`. */
export interface LeaveTournamentRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  tournament: string;
  type: "leave_tournament";
}

/** For a moderator. Answered by `acts`, 20 at a time. */
export interface ListActsRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  type: "acts";
  offset?: number;
}

/** The organiser asks who waits for approval. Answered by `applicants`. */
export interface ListApplicantsRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  tournament: string;
  type: "applicants";
}

/** For a moderator. Answered by `cases`, 20 at a time. */
export interface ListCasesRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  type: "cases";
  offset?: number;
}

/** Answered by `challenges`. */
export interface ListChallengesRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  type: "list_challenges";
  /** How many days of daily deals to list, counting today. */
  days?: number;
}

/** Answered by `live_races`. */
export interface ListRacesRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  type: "live_races";
  limit?: number;
  /** Also list some races that have lately ended. */
  recent?: boolean | null;
}

/** Answered by `seasons`. */
export interface ListSeasonsRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  tournament: string;
  type: "seasons";
}

/** Answered by `tournaments`. */
export interface ListTournamentsRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  type: "tournaments";
  /** Leave `listed` and `mine` empty. */
  only_scheduled?: boolean;
}

/** The host turns a lobby that nobody has come to into a challenge. Answered by `challenge`. The race is cancelled, and names the challenge to whoever follows its link. */
export interface LobbyToChallengeRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  race: string;
  type: "lobby_to_challenge";
  open_for?: number;
}

/** A moderator acts, which closes the case if there is one. Answered by `acts`. */
export interface ModerateRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  player?: string | null;
  race?: string | null;
  tournament?: string | null;
  type: "moderate";
  /** `lock_name` gives the player a guest's name that they cannot change. It leaves a game's case open. */
  deed: "release" | "strike" | "lock_name" | "ban" | "remove_tournament" | "dismiss";
  /** Refuse with `wrong_phase` unless the case is in the queue, as when another has decided it. */
  only_queued?: boolean;
}

/** Makes another token for the caller. The old ones still work. Answered by `token`. */
export interface NewTokenRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  type: "new_token";
}

/** Arena: is not paired again until `join_tournament`. Answered by `tournament`. */
export interface PauseEntryRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  tournament: string;
  type: "pause_entry";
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
  /** The moves just before it, such as unanswered ones. After any others it is `out_of_order`. */
  after?: string[] | null;
}

/** Starts the caller's one attempt, or gives it again. Answered by `race`. */
export interface PlayChallengeRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  challenge: string;
  type: "play_challenge";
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

/** Starts a solo game on a public deal, which counts for nothing. Answered by `race`. */
export interface PractiseChallengeRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  challenge: string;
  type: "practise_challenge";
}

/** Asks for a quick match. Answered by `queued`; a `race` is pushed once there is one. A player waits for one mode on one connection, and stops waiting when that closes. */
export interface QueueRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  type: "queue";
  mode: "aces-up" | "aces-up-strict" | "vegas-3" | "vegas-1";
  /** Also accept a player who has declared themselves a bot. Such a race is not rated. */
  bots?: boolean;
}

/** The countdown starts when every seat is taken and ready. Answered by `race`. */
export interface ReadyRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  race: string;
  type: "ready";
  ready?: boolean;
}

/** Makes the caller an organiser, by the recovery key. Answered by `tournament`. */
export interface RecoverTournamentRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  tournament: string;
  type: "recover_tournament";
  key: string;
}

/** Offers or accepts a new deal for the same players and settings. Answered by `race`. */
export interface RematchRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  race: string;
  type: "rematch";
}

/** The organiser removes a player, for good. Answered by `tournament`. */
export interface RemoveEntrantRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  tournament: string;
  type: "remove_entrant";
  player: string;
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

/** The organiser replaces a key that has leaked. Answered by `tournament`, with the new one. A new recovery key also leaves the caller as the only organiser. */
export interface ReplaceKeyRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  tournament: string;
  type: "replace_key";
  which: "recovery" | "caster";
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

/** Tells the moderators of a name, a finished game, or a tournament. Answered by `ok`. */
export interface ReportRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  player?: string | null;
  race?: string | null;
  tournament?: string | null;
  type: "report";
  reason?: string | null;
}

/** Opens a lobby like a finished tournament's. Answered by the new `tournament`, with its keys. For its organiser there is only ever one, which the finished one then names as `next`. */
export interface RerunTournamentRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  tournament: string;
  type: "rerun_tournament";
  starts_at?: number | null;
}

/** The organiser lets the next round start once its pause is up. Answered by `tournament`. */
export interface ResumeTournamentRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  tournament: string;
  type: "resume_tournament";
}

/** The organiser starts or stops approving each entry. Answered by `tournament`. */
export interface SetApprovalRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  tournament: string;
  type: "set_approval";
  required: boolean;
}

/** The organiser keeps the caster behind, also in races in play. Answered by `tournament`. */
export interface SetCasterDelayRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  tournament: string;
  type: "set_caster_delay";
  /** In seconds. 0 is live. */
  delay: number;
}

/** The host puts a race on the list of live races, or takes it off. Answered by `race`. */
export interface SetListedRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  race: string;
  type: "set_listed";
  listed: boolean;
}

/** The organiser sets a table's result, and stops its race. Answered by `tournament`. */
export interface SetResultRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  tournament: string;
  type: "set_result";
  round: number;
  table: number;
  /** By player: 1, 0.5 or 0 for both of a pair, or in a series the scores to be replaced. */
  points: { [key: string]: number };
  /** Shown to everyone. */
  note: string;
}

/** Ends every token but one, and closes the connections that used them. Answered by `ok`. */
export interface SignOutOthersRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  type: "sign_out_others";
  /** One from `new_token`. Store it first, and a lost reply cannot lock you out. */
  keep: string;
}

/** The host starts with whoever is seated or, in a rematch, has accepted. Answered by `race`. */
export interface StartRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  race: string;
  type: "start";
}

/** The organiser starts it, with two entrants or more. Answered by `tournament`. */
export interface StartTournamentRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  tournament: string;
  type: "start_tournament";
}

/** Starts a solo game at a position of a race whose record is public. Answered by `race`. It counts for nothing, not even on a profile or in the running total. */
export interface TryFromRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  race: string;
  type: "try_from";
  /** The position after this move. For a mistake, that is one less than its own. */
  seq: number;
  /** Whose game. Left out, the caller's. */
  player?: string | null;
}

/** A moderator takes back an act, and its case is open again. Answered by `acts`. */
export interface UndoActRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  type: "undo_act";
  act: number;
}

/** Stops the caller's wait for a quick match, if they are waiting. Answered by `unqueued`. */
export interface UnqueueRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  type: "unqueue";
}

/** Stops the pushes of a race on this connection, and gives up no seat. Answered by `ok`. */
export interface UnwatchRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  race: string;
  type: "unwatch";
}

/** Answered by `ok`. */
export interface UnwatchChallengeRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  challenge: string;
  type: "unwatch_challenge";
}

/** Stops the pushes of a `live` leaderboard. Answered by `ok`. */
export interface UnwatchLeaderboardRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  type: "unwatch_leaderboard";
}

/** Stops a tournament's pushes on this connection, but not its races'. Answered by `ok`. */
export interface UnwatchTournamentRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  tournament: string;
  type: "unwatch_tournament";
}

/** Answered by `race`; `scores` and the `board`s that the caller may see follow. */
export interface WatchRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  race: string;
  type: "watch";
  /** Whose boards to send. Left out, those of the first sixteen seats. */
  players?: string[] | null;
  /** A tournament's caster key, which shows its boards open, after its `caster_delay`. */
  key?: string | null;
  /** Go on to the newest rematch of this race, if it has one. */
  newest?: boolean;
  /** The rows to send of a large field, besides those of `players`. */
  window?: WindowRequest | null;
}

/** Answered by `challenge`, which is then pushed on each change. */
export interface WatchChallengeRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  challenge: string;
  type: "watch_challenge";
  window?: WindowRequest | null;
}

/** Watches a day's deal without playing it. Answered by `challenge`. */
export interface WatchDailyRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  type: "watch_daily";
  mode: "aces-up" | "aces-up-strict" | "vegas-3" | "vegas-1";
  /** A UTC day, like `2027-01-31`. Left out, today. */
  day?: string | null;
}

/** Answered by `tournament`, which is then pushed on each change. */
export interface WatchTournamentRequest {
  /** Comes back in the reply as `re`. */
  id?: number | string | null;
  tournament: string;
  type: "watch_tournament";
  /** Also push the present `tournament_round`, with live scores. */
  tables?: boolean;
  /** The standings to send of a large field. */
  window?: WindowRequest | null;
  /** Its tables to send, or of a single table the seats. Left out, those of the standings sent. */
  tables_window?: WindowRequest | null;
}

/** The rows wanted of a large field. The reader's own and its two neighbours always come. */
export interface WindowRequest {
  /** How many rows from the top. */
  leaders?: number;
  /** How many rows the page has. */
  limit?: number;
  /** How many matching rows come before the page. Too many gives the last page. */
  offset?: number;
  /** Page only through names that hold this text, whatever its case and accents. */
  search?: string | null;
  /** Whether a page of a round's tables has those with no race. */
  byes?: boolean;
}

export interface AcesUpView {
  game: "aces-up";
  columns: string[][];
  stock: number;
}

export interface Act {
  act: number;
  at: number;
  /** Null if they have been erased. */
  by: Player | null;
  deed: "release" | "strike" | "lock_name" | "ban" | "remove_tournament" | "dismiss";
  player: Player | null;
  race: string | null;
  tournament: string | null;
  /** The name that it took away from a player or a tournament. */
  was: string | null;
  undone_by: Player | null;
  undone: boolean;
}

/** The moderators' log, newest first. */
export interface Acts {
  type: "acts";
  total: number;
  offset: number;
  acts: Act[];
  /** In a reply: the request's `id`. */
  re?: number | string;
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

export interface Applicants {
  type: "applicants";
  tournament: string;
  /** Longest waiting first. */
  players: Player[];
  /** In a reply: the request's `id`. */
  re?: number | string;
}

/** A finished attempt. */
export interface Attempt {
  /** As in a race. Null for a daily game that is not on the day's board. */
  rank: number | null;
  player: Player;
  score: number;
  /** Milliseconds until they first reached their score. */
  time: number;
  /** Whether they played the deal out to the last card. */
  won: boolean;
  /** Whether they made a move. An attempt without one ranks below all that have one. */
  moved: boolean;
  assisted: boolean;
  /** Where its replay is. Null until the deal is public, except in the reader's own. */
  race: string | null;
  /** Why it has no `rank`. */
  unlisted?: "no_move" | "known_deal" | "bot" | "ineligible" | "hint" | "peek" | "recorded" | "held" | "struck" | "moved_entry" | null;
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

/** A tournament as it stood `delay` seconds ago, with its times put back by as much. */
export interface Broadcast {
  type: "broadcast";
  tournament: string;
  delay: number;
  /** An excerpt with the first ten of the standings. */
  info: Tournament;
  /** Up to four that are in play. Those of people come before those of house bots, and then those whose players stand highest. A league has none. */
  tables: FeaturedTable[];
  /** In a reply: the request's `id`. */
  re?: number | string;
}

/** A name, a game or a tournament that has been reported, or a game that is held or has high foresight. */
export interface Case {
  case: string;
  since: number;
  /** The player's id, to send with `moderate`. Null if it is about a tournament. */
  about: string | null;
  /** Null too if they have been erased. */
  player: Player | null;
  banned: boolean;
  race: string | null;
  /** Null too if its race has expired. */
  game: GameInQuestion | null;
  tournament: string | null;
  /** The tournament's name. */
  title: string | null;
  /** How many players have reported it, up to 20. */
  reports: number;
  /** The newest three that they gave. */
  reasons: string[];
}

/** The moderators' queue: what has been reported, and then the other games, oldest first. */
export interface Cases {
  type: "cases";
  total: number;
  offset: number;
  cases: Case[];
  /** In a reply: the request's `id`. */
  re?: number | string;
}

/** A challenge, as one reader sees it. It holds no card. */
export interface Challenge {
  type: "challenge";
  challenge: string;
  /** Never falls. Of two pictures, keep the later unless its version is lower. */
  version: number;
  phase: "open" | "closed";
  /** `link` is a player's own. The server opens the rest; `quick` is for quick match. */
  kind: "link" | "daily" | "quick" | "league";
  mode: "aces-up" | "aces-up-strict" | "vegas-3" | "vegas-1";
  /** Those of each attempt. */
  settings: Settings;
  /** Who made it. Null if the server did, or if they have been removed. */
  by: Player | null;
  closes_at: number;
  /** When its seed and replays are public at the latest. Null once they are. */
  opens_at: number | null;
  commitment: string | null;
  seed: string | null;
  /** Whether the deal could be known beforehand, so that it counts on no leaderboard. */
  on_honour: boolean;
  /** The UTC day of a daily deal. */
  day: string | null;
  /** Set for a round of a league, which only its members can play. */
  league?: LeagueRound | null;
  /** How many rows the whole standings have. */
  ranked: number;
  /** How many attempts are in play. */
  playing: number;
  /** Best first. Above 16 rows it is an excerpt, which has the maker's row too. */
  standings: Attempt[];
  excerpt?: Excerpt | null;
  /** The reader's attempt, once they have begun it. */
  race: string | null;
  /** The reader's attempt, once it has ended. */
  mine: Attempt | null;
  /** The other attempt in `tally`, or in quick match the recorded run, once it has ended. */
  against: Attempt | null;
  tally: HeadToHead | null;
  /** The challenge that this one answers. */
  previous: string | null;
  /** The challenge that answers this one, between the two in `tally`. */
  next: string | null;
  /** The `hard` bot's score on a daily deal, once the reader's attempt or the day has ended. */
  bot_score: number | null;
  /** In a reply: the request's `id`. */
  re?: number | string;
}

/** A challenge that the reader has made, played, opened or been sent. */
export interface ChallengeNews {
  challenge: string;
  phase: "open" | "closed";
  kind: "link" | "daily" | "quick" | "league";
  mode: "aces-up" | "aces-up-strict" | "vegas-3" | "vegas-1";
  by: Player | null;
  closes_at: number;
  league?: LeagueRound | null;
  ranked: number;
  /** The reader's attempt, once they have begun it. */
  race: string | null;
  mine: Attempt | null;
  /** Whether it was made for the reader, who has not opened it yet. */
  invited: boolean;
  /** How many others have finished since the reader last watched it. */
  new: number;
  /** The last three of them. */
  newest: Attempt[];
  /** Up to three of them who rank above the reader. */
  beaten_by: Attempt[];
}

/** What has happened since the reader last looked. */
export interface Challenges {
  type: "challenges";
  /** Those with news first, and then the soonest to close. A closed one comes only with news. */
  challenges: ChallengeNews[];
  /** The UTC day. */
  today: string;
  /** Newest first. A day has a deal in a mode only once somebody has asked for it. */
  dailies: DailyTry[];
  /** In a reply: the request's `id`. */
  re?: number | string;
}

/** The reply comes at once. If it has no `lesson`, it is pushed again with one. */
export interface Coach {
  type: "coach";
  race: string;
  player: string;
  lesson: Lesson | null;
  /** In a reply: the request's `id`. */
  re?: number | string;
}

export interface CoachedGame {
  race: string;
  mode: "aces-up" | "aces-up-strict" | "vegas-3" | "vegas-1";
  ended_at: number;
  mistakes: number;
  /** What those cost, as `coach` has it. */
  given_away: number;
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

export interface DailyTry {
  day: string;
  mode: "aces-up" | "aces-up-strict" | "vegas-3" | "vegas-1";
  challenge: string;
  ranked: number;
  /** The reader's attempt, once they have begun it. */
  race: string | null;
  mine: Attempt | null;
  /** Whether it can be practised, and its games analysed. */
  public: boolean;
}

/** A finished race's deal: enough to check the shuffle, without the moves. */
export interface Dealt {
  type: "deal";
  race: string;
  seed: string | null;
  commitment: string | null;
  deck: string;
  /** In a reply: the request's `id`. */
  re?: number | string;
}

/** Works once, in `claim_entry`. A newer key for the same entry replaces it. */
export interface EntryKey {
  type: "entry_key";
  tournament: string;
  player: string;
  key: string;
  /** The QR code of the request's `link` with the key after it: rows of `1` (dark) and `0`. */
  qr: string[] | null;
  /** In a reply: the request's `id`. */
  re?: number | string;
}

/** A refusal. It changes nothing, except that after `unavailable` the outcome is unknown. */
export interface Error {
  type: "error";
  code: string;
  message: string;
  /** In a reply: the request's `id`. */
  re?: number | string;
}

/** Says that a list holds only some of its rows, in their order. */
export interface Excerpt {
  /** How many rows the whole list has. */
  total: number;
  /** How many of them fit the window's `search`. */
  matches: number;
  offset: number;
  /** Which of the rows sent make up the window's page, each by its index from 0. */
  page: number[];
}

export interface FeaturedTable {
  table: number;
  race: string;
  /** Those of a pair, by seat. Empty for a table of any other size. */
  players: Standing[];
}

/** How a running race is likely to end, judged only by cards that its reader may see. */
export interface Forecast {
  type: "forecast";
  race: string;
  /** Milliseconds from the start to the boards that it was worked out from. */
  time: number;
  /** By seat. Of a large field, those likeliest to come first. */
  players: Outlook[];
  /** In a reply: the request's `id`. */
  re?: number | string;
}

/** The forecast through a finished race. Until it is `complete`, ask again in a second. */
export interface Forecasts {
  type: "forecasts";
  race: string;
  complete: boolean;
  /** In order of time, and empty until it is complete. The last is the result. */
  moments: Outlooks[];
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

export interface GameInQuestion {
  race: string;
  mode: "aces-up" | "aces-up-strict" | "vegas-3" | "vegas-1";
  score: number;
  time: number;
  held: boolean;
  struck: boolean;
  /** For each time that new cards were shown, milliseconds until the first of them was used. */
  reactions: number[];
  tournament: string | null;
  /** The numbers of the moves that were poor on what the player had seen, and right on what was hidden. Null if the game has not been examined. */
  foresight: number[] | null;
  /** Whether those are enough to put the game in the queue. */
  high_foresight: boolean;
}

export interface Ghost {
  player: Player;
  /** Milliseconds since the start and the score from then on. The last is the final score. */
  points: [number, number][];
  rank: number | null;
  /** Whether this is the one to beat: the challenge's maker, or the recorded rival. */
  challenger: boolean;
}

/** Finished attempts as score over time, best first. Of more than 16 it has the best three, the challenger's, and a spread of the rest. An attempt's player is pushed the others' before their first board, and on coming back to it. */
export interface Ghosts {
  type: "ghosts";
  /** The attempt that they race beside. Null in the reply to `ghosts`. */
  race: string | null;
  challenge: string;
  /** How many rows the whole standings have. */
  total: number;
  ghosts: Ghost[];
  /** In a reply: the request's `id`. */
  re?: number | string;
}

/** Two players' running tally, over this challenge and those that led to it. */
export interface HeadToHead {
  /** The reader is first, if they are one of the two. */
  players: [Player, Player];
  wins: [number, number];
  draws: number;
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

/** One page of a board. Pushed only to a connection that asked for it `live`. */
export interface Leaderboard {
  type: "leaderboard";
  board: "rating" | "wins" | "best" | "bankroll" | "daily";
  mode: "aces-up" | "aces-up-strict" | "vegas-3" | "vegas-1";
  /** `all` for `rating`, and `day` for `daily`, whatever was asked. */
  period: "day" | "week" | "all";
  /** The period's first UTC day. Null for all time. */
  day: string | null;
  /** How many players the whole board lists. */
  total: number;
  /** How many rows come before these. */
  offset: number;
  rows: LeaderboardRow[];
  /** The caller's own row, on whichever page it is. */
  me: LeaderboardRow | null;
  /** Only if true: this server has the narrower `best`, and the daily caps. */
  fair_play?: boolean | null;
  /** In a reply: the request's `id`. */
  re?: number | string;
}

export interface LeaderboardRow {
  /** Equal rows share a rank, and the next is skipped: 1, 1, 3. */
  rank: number;
  player: Player;
  /** The rating, the number of wins, the score or the dollars. */
  value: number;
  /** `best` and `daily`: the milliseconds that the score took. */
  time: number | null;
  /** `rating`: whether it has yet to settle. */
  provisional: boolean;
  /** Only if true: another name on this page looks like this one, but is spelled otherwise. */
  namesake?: boolean | null;
}

export interface LeagueRound {
  tournament: string;
  name: string;
  round: number;
}

/** One game, without the moves that were taken back. */
export interface Lesson {
  /** How many moves. 0 if the player made none. */
  judged: number;
  /** The final score that good play could expect, before any hidden card was shown. */
  expected: number;
  /** The sum of every mistake's `loss`. */
  given_away: number;
  /** What was still to be expected when time ran out, or the player left. */
  unplayed: number;
  /** The rest: the score is `expected - given_away - unplayed + luck`. It includes any slips that were too small to be sure of. */
  luck: number;
  /** The `seq` of every mistake. */
  faulted: number[];
  /** The three costliest at most, the worst first. */
  mistakes: Mistake[];
  /** Of a very long game: the first `seq` that was not judged. */
  unjudged_from?: number | null;
}

export interface LiveRace {
  race: string;
  mode: "aces-up" | "aces-up-strict" | "vegas-3" | "vegas-1";
  kind: "casual" | "quick" | "daily" | "tournament" | "challenge";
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
  /** If asked for: listed races that have lately ended, the best to replay first. */
  recent?: LiveRace[] | null;
  /** In a reply: the request's `id`. */
  re?: number | string;
}

/** A move that was worse than another on what the player had seen, by more than the noise. */
export interface Mistake {
  seq: number;
  played: string;
  better: string;
  /** The final score that it gave away, on average over the ways that the unseen cards may lie. */
  loss: number;
  /** The standard error of `loss`. */
  error: number;
  /** As it was before the move. */
  board: AcesUpView | VegasView;
}

/** What a player has done in one mode, over all time. */
export interface ModeTotals {
  mode: "aces-up" | "aces-up-strict" | "vegas-3" | "vegas-1";
  /** Null until their first rated race. */
  rating: number | null;
  provisional: boolean;
  /** Their place on the `rating` board. */
  rank: number | null;
  /** Rated races. */
  rated: number;
  /** Finished games in which they made a move, whether or not those count on a board. */
  games: number;
  /** Those of `games` that they played out to the last card. */
  solved: number;
  /** As on the `wins` board. */
  wins: number;
  best: number | null;
  best_time: number | null;
  bankroll: number | null;
}

/** A rematch, as both sides see it. */
export interface Offer {
  by: Player;
  /** `open` or `started`; or else why it lapsed. Its maker left it (`withdrawn`), lost their connection (`gone`) or started something else (`elsewhere`), or it waited too long (`expired`). */
  state: "open" | "started" | "withdrawn" | "gone" | "elsewhere" | "expired";
  /** Who has refused it: the last eight at most. */
  declined: Player[];
}

/** The reply to a request that has nothing to show. */
export interface Ok {
  type: "ok";
  /** In a reply: the request's `id`. */
  re?: number | string;
}

export interface Outlook {
  id: string;
  /** The expected final score. */
  score: number;
  /** The chance of first place, from 0 to 1. */
  first: number;
}

export interface Outlooks {
  /** Milliseconds from the start to the boards that these were worked out from. */
  time: number;
  /** By seat. Of a large field, those likeliest to come first. */
  players: Outlook[];
}

/** It holds no token and no key, so it is safe to pass on. */
export interface OwnData {
  type: "own_data";
  made_at: number;
  /** With their newest hundred finished races. */
  profile: Profile;
  /** The cards and moves of those races, but for any whose deal is still secret. */
  games: OwnGame[];
  /** The Vegas running total, without games in play. */
  total: number;
  /** The UTC days on which they played a daily deal. */
  days: string[];
  open_races: string[];
  /** Those that they have made, played, opened or been sent. */
  challenges: string[];
  tournaments: TournamentSummary[];
  /** In a reply: the request's `id`. */
  re?: number | string;
}

export interface OwnGame {
  race: string;
  seed: string | null;
  deck: string;
  moves: string[];
  /** For each move, milliseconds since the start. */
  times: number[];
}

export interface PastRace {
  race: string;
  mode: "aces-up" | "aces-up-strict" | "vegas-3" | "vegas-1";
  kind: "casual" | "quick" | "daily" | "tournament" | "challenge";
  ended_at: number;
  players: number;
  rank: number;
  score: number;
  /** Whether they played the deal out to the last card. */
  won: boolean;
  assisted: boolean;
  /** The other player in a race of two. */
  opponent: Player | null;
  rating: RatingChange | null;
  /** While others may be playing its deal: when its replay is public at the latest. */
  opens_at: number | null;
  /** Only `held` or `struck`. */
  unlisted?: "no_move" | "known_deal" | "bot" | "ineligible" | "hint" | "peek" | "recorded" | "held" | "struck" | "moved_entry" | null;
  /** The challenge that it was an attempt at. `rank` is then that of a race of one. */
  challenge?: string | null;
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

/** A player's page. Anyone may ask for it. */
export interface Profile {
  type: "profile";
  player: Player;
  /** When they first came. */
  since: number;
  modes: ModeTotals[];
  /** Days in a row, up to today or yesterday, on which they played a daily deal. */
  streak: number;
  longest_streak: number;
  /** Newest first. */
  races: PastRace[];
  /** Oldest first: the last 50 in each mode that the coach was asked about, of their unassisted games of ten moves or more on a secret deal. */
  coached: CoachedGame[];
  /** In a reply: the request's `id`. */
  re?: number | string;
}

/** Score over time. */
export interface Progress {
  type: "progress";
  race: string;
  duration: number;
  players: Curve[];
  /** In a reply: the request's `id`. */
  re?: number | string;
}

/** The caller is waiting for a quick match. Pushed again to offer a recorded run, and a bot. */
export interface Queued {
  type: "queued";
  mode: "aces-up" | "aces-up-strict" | "vegas-3" | "vegas-1";
  /** When the wait began. */
  since: number;
  rating: number;
  provisional: boolean;
  /** Whether the wait has been long enough to suggest `accept_bot`. The search goes on. */
  bot_offered: boolean;
  /** The quick match or tournament race that the caller is still playing. If this is set, they are not waiting. */
  race: string | null;
  /** Set once the wait has been long enough to suggest `accept_run`. Protocol 2 only. */
  run?: RunOffer | null;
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
  kind: "casual" | "quick" | "daily" | "tournament" | "challenge";
  /** Who chose the deal. Only the server's own can count on a leaderboard. */
  source: "server" | "seed" | "deck" | "replay";
  ending: "all_stopped" | "time_limit" | "idle_limit" | "stopped" | null;
  /** The race that follows this one. Null again if the offer of it lapses. */
  rematch: string | null;
  /** The race that this one is a rematch of. */
  previous: string | null;
  tournament: string | null;
  /** The UTC day of a daily deal. */
  day: string | null;
  /** The challenge of an attempt or a practice game; or the one that a cancelled lobby became. */
  challenge?: string | null;
  /** True for an attempt that quick match gave out, which counts on no leaderboard. */
  recorded?: boolean | null;
  /** While others may be playing this deal: when its seed and record are public at the latest. */
  opens_at: number | null;
  /** In a rematch's lobby, even if cancelled: its offer. Once over: the newest offer since. */
  offer?: Offer | null;
  /** Once over: why no rating changed. `field`: it was not a race of two. `overlap`: a player was still in another rated race when it was dealt. Never for solo games. */
  unrated?: "rematch" | "casual" | "known_deal" | "field" | "bot" | "ineligible" | "no_move" | "assisted" | "overlap" | "held" | "struck" | "capped" | null;
  /** Until the deal: the ids of those whom the host removed, the last eight at most. */
  removed?: string[] | null;
  /** Set if `players` is a part of the field: best first, or in a lobby by seat. */
  excerpt?: Excerpt | null;
  /** For a caster: the seconds by which all that they are sent of this race is behind. Its times are put back by as much. */
  delay?: number | null;
  /** Set, even to 0, in a game that `try_from` began: how many moves were made for the player. */
  given?: number | null;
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
  strength: "easy" | "medium" | "hard" | "expert" | null;
  /** Whether they took a hint, or undid a move that showed a new card. */
  assisted: boolean;
  /** Their tally over this race and the ones that it is a rematch of. */
  wins: number;
  /** Once over: milliseconds until they first reached their final score, less `waited`. */
  time: number | null;
  rating: RatingChange | null;
  /** Once over: the milliseconds in which new cards were on their way to them, if any. */
  waited?: number | null;
  /** In an untimed solo game: milliseconds of long pauses so far, or once over within `time`. */
  away?: number | null;
  /** True while they have lost their connection, and the race waits longer for them. */
  offline?: boolean | null;
  /** Once over: why their game is on no leaderboard. `peek` is an undo of a new card. */
  unlisted?: "no_move" | "known_deal" | "bot" | "ineligible" | "hint" | "peek" | "recorded" | "held" | "struck" | "moved_entry" | null;
  /** Once over, and only if true: it was played so fast that it waits for a moderator. It keeps its rank here, but is on no leaderboard and changes no rating. */
  held?: boolean | null;
  /** Once over, and only if true: it counts, but not on `best`, since others shared its deal or that was a `playable` one. */
  off_best?: boolean | null;
  /** Once over: where it does not count, as enough have today against this rival or new guests. */
  capped?: ("wins" | "rating")[] | null;
  /** Set if a tournament's organiser has overruled their result. */
  ruled?: Ruled | null;
  /** In an excerpt: their seat's number, from 0. */
  seat?: number | null;
  /** In an excerpt: their present place. Equal scores share one. */
  place?: number | null;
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
  /** 2 if a player has `delays`, without which the ranks cannot be checked. */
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
  /** For each move, their line's round trip in milliseconds. Left out if they never waited. */
  delays?: number[] | null;
}

/** One player's game, without the moves that they took back. */
export interface Review {
  id: string;
  /** `won`. `still_winnable`: their last position had a win. `lost`: none was left after move `lost_at`, and `coach` says whether they could have known. `unwinnable`: the deal had no win. `not_proven`: the search could not name the move, though it may give bounds. `pending`: not worked out yet. */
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

/** What a tournament's organiser has set for one player. Ratings follow the race as played. */
export interface Ruled {
  note: string;
  /** In a series: what counts in place of their score. */
  score?: number | null;
  /** For a pair: 1 for a win, 0.5 for a draw, 0 for a loss. */
  points?: number | null;
}

/** A result that the organiser has set. */
export interface Ruling {
  round: number;
  table: number;
  note: string;
}

/** What `accept_run` would give just now. */
export interface RunOffer {
  /** Whose recorded run. Null if there is none, so that the caller would play first. */
  player: Player | null;
  rating: number | null;
}

export interface Score {
  id: string;
  seq: number;
  score: number;
  status: "playing" | "won" | "finished";
  /** This and the fields below come in an excerpt, whose rows the last `race` may not have had. */
  name?: string | null;
  seat?: number | null;
  place?: number | null;
  /** Only if true. */
  bot?: boolean | null;
  /** Only if true. */
  assisted?: boolean | null;
  /** Only if true. */
  offline?: boolean | null;
}

/** Pushed when anyone's `seq`, score or status changes. */
export interface Scores {
  type: "scores";
  race: string;
  players: Score[];
  /** When the race will end if nobody moves. */
  idle_at: number | null;
  /** Set if `players` is a part of the field, best first. */
  excerpt?: Excerpt | null;
  /** In an excerpt: each score that somebody has, with how many have it. */
  spread?: [number, number][] | null;
  /** In a reply: the request's `id`. */
  re?: number | string;
}

export interface Seasons {
  type: "seasons";
  tournament: string;
  /** The last 50 before this one, newest first. */
  seasons: TournamentSummary[];
  /** In a reply: the request's `id`. */
  re?: number | string;
}

export interface Settings {
  seats: number;
  /** `winnable`: a winning line exists. `playable`: `expert` wins it, seeing no hidden card. */
  deal: "winnable" | "playable" | "any";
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

export interface Standing {
  /** Players who are level on points and on every tie-break share one. Once it is over, whoever has not played ranks fourth at best, and whoever was knocked out second at best. */
  rank: number;
  player: Player;
  points: number;
  /** One value for each of the tournament's `tiebreaks`. */
  tiebreaks: number[];
  /** `absent` is withdrawn for missing two races in a row. `removed` players rank last. An arena does not pair the `paused`. */
  status: "active" | "paused" | "absent" | "withdrawn" | "eliminated" | "removed";
  /** From 1: by rating once the tournament has started, and before that by order of entry. */
  seeding: number;
  /** Only if true: another entrant's name looks like this one, or in an excerpt is the same. */
  namesake?: boolean | null;
  /** Once over, and only if true: they made no move in any race, and so take no place. */
  unplayed?: boolean | null;
  /** Series or league: the rounds in which they made no move, if any. Fewer wins a tie. */
  missed?: number | null;
  /** The id of the player who made this entry, while another device holds it. */
  moved_from?: string | null;
  /** League: one for each round so far. Null if they have not played it. */
  scores?: (number | null)[] | null;
  /** League: the rounds, from 1, that do not count for them as things stand. */
  dropped?: number[] | null;
  /** League: the places that they have gained in the newest round with a result. */
  climbed?: number | null;
  /** League, and only if true: they have not begun the open round. */
  to_play?: boolean | null;
  /** Arena: how many they have finished. */
  races?: number | null;
  /** Arena: their last ten, oldest first: `w`on, `d`rawn, `l`ost, or `n`o move. */
  form?: string | null;
  /** Arena: wins in a row. From two on, their next race counts double. */
  streak?: number | null;
}

export interface TableSeat {
  id: string;
  /** Live while the race runs. Null for a bye. */
  score: number | null;
  /** What the table has earned this player, once it is decided. */
  points: number | null;
  playing: boolean;
  moved: boolean;
  /** In a large field, where the standings sent may not have them. */
  player?: Player | null;
  namesake?: boolean | null;
}

/** Another credential of the caller's. */
export interface Token {
  type: "token";
  token: string;
  /** In a reply: the request's `id`. */
  re?: number | string;
}

/** Pushed on each change to the organiser, the entrants and the watchers. */
export interface Tournament {
  type: "tournament";
  tournament: string;
  version: number;
  name: string;
  format: "series" | "swiss" | "knockout" | "league" | "arena";
  mode: "aces-up" | "aces-up-strict" | "vegas-3" | "vegas-1";
  /** Those of its races, except that `seats` is how many may enter. */
  settings: Settings;
  /** The ids of its creator, and of whoever has used the recovery key. */
  organisers: string[];
  phase: "lobby" | "running" | "over" | "cancelled";
  /** The round being played, or in a pause the one just played. 0 before the first. */
  round: number;
  /** How many are planned. In a knockout's lobby it grows with the field. */
  rounds: number;
  pause: number;
  /** The set time of the start, or once started, when that was. */
  starts_at: number | null;
  /** When the next round is due. Null during a round, and while waiting for the organiser. */
  next_round_at: number | null;
  /** Whether the next round waits until the organiser resumes. */
  held: boolean;
  ended_early: boolean;
  /** The present round's. In an excerpt: the reader's own, or else the first. An arena has one round, and lists the races in play. */
  races: string[];
  /** In the order in which they apply. Less `time` is better; it is in milliseconds. */
  tiebreaks: ("time" | "buchholz" | "sonneborn_berger" | "wins")[];
  /** Best first. */
  standings: Standing[];
  rulings: Ruling[];
  /** For `watch`, to see the boards open. Only in a reply to an organiser. */
  caster_key: string | null;
  /** For `recover_tournament`. Only in the reply to `create_tournament`. */
  recovery_key: string | null;
  /** Set if `standings` is a part of the field. */
  excerpt?: Excerpt | null;
  /** In an excerpt, once over: how many came first, second and third. Four of each are sent. */
  podium?: number[] | null;
  /** The ids of those with a bye in the present round. In an excerpt, only the reader's own. */
  byes?: string[] | null;
  /** The ids of the last 16 whom the organiser removed before the start, and who so have no standing. In an excerpt, only the reader's own. Declined applicants are among them. */
  removed?: string[] | null;
  /** League: the present round, for `play_challenge`. */
  challenge: string | null;
  /** When a league's present round closes, or an arena stops pairing. */
  closes_at?: number | null;
  /** Whether that is yet to happen. Afterwards, games in play still finish and count. */
  open?: boolean | null;
  round_length?: number | null;
  drop?: number | null;
  repeat?: boolean | null;
  /** League: how many members have not begun the open round. */
  to_play?: number | null;
  duration?: number | null;
  /** From 2, if it follows an earlier season or run. */
  season?: number | null;
  previous?: string | null;
  /** Once over: the next season, or the tournament that its organiser has made to run it again. */
  next: string | null;
  /** True if a moderator has removed it. It is then shown as cancelled, and empty. */
  taken_down?: boolean | null;
  /** True if the organiser must approve each entry. */
  approval?: boolean | null;
  /** The ids of those who wait for that. In an excerpt, only the reader's own. */
  applicants?: string[] | null;
  /** How many they are. */
  waiting?: number | null;
  /** The seconds by which whoever watches with the caster's key is kept behind, if any. */
  caster_delay?: number | null;
  /** In a reply: the request's `id`. */
  re?: number | string;
}

/** A round's tables. The present round is pushed to those who watch with `tables`. An arena's come newest first. A push has each player's last, and a reply at least the last 100. */
export interface TournamentRound {
  type: "tournament_round";
  tournament: string;
  round: number;
  tables: TournamentTable[];
  /** Set if `tables` is a part of the round. */
  excerpt?: Excerpt | null;
  /** League: this round's. Each table is one member's attempt at it. */
  challenge?: string | null;
  /** In a reply: the request's `id`. */
  re?: number | string;
}

export interface TournamentSummary {
  tournament: string;
  name: string;
  format: "series" | "swiss" | "knockout" | "league" | "arena";
  mode: "aces-up" | "aces-up-strict" | "vegas-3" | "vegas-1";
  phase: "lobby" | "running" | "over" | "cancelled";
  players: number;
  round: number;
  rounds: number;
  starts_at: number | null;
  duration?: number | null;
  season?: number | null;
  /** Once over: who came first, four at most. */
  champions?: Player[] | null;
}

export interface TournamentTable {
  /** From 1. In a knockout, the winners of tables 1 and 2 meet at the next round's table 1. */
  table: number;
  /** Null for a bye, which has one seat, and for a place in a bracket that nobody is left in. */
  race: string | null;
  seats: TableSeat[];
  decided: boolean;
  /** Knockout: this table's earlier races, which were drawn. */
  drawn: string[];
  /** Why the organiser set the result. */
  note: string | null;
  /** Set if `seats` is a part of a table of everyone, best first. */
  excerpt?: Excerpt | null;
}

export interface Tournaments {
  type: "tournaments";
  /** Public ones: the newest that are open or running, then the latest to finish. */
  listed: TournamentSummary[];
  /** The newest that the caller has organised or entered. */
  mine: TournamentSummary[];
  /** The server's own arenas that are running or to come, soonest first. */
  scheduled: TournamentSummary[];
  /** In a reply: the request's `id`. */
  re?: number | string;
}

/** The caller is not waiting. Pushed if their wait is ended or taken over from elsewhere. */
export interface Unqueued {
  type: "unqueued";
  /** The quick match that the caller is playing, if they were paired before they could stop. */
  race: string | null;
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
  /** Names the web client that the node serves. A page of another edition reloads. */
  edition?: string | null;
  /** Only if true. */
  moderator?: boolean | null;
  /** In a reply: the request's `id`. */
  re?: number | string;
}
