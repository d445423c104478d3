// The API's messages as the page gets them. generate_types.js makes their types from the protos.
import type * as analysis from "../../generated/arbiter/v1/analysis_service";
import type * as arenas from "../../generated/arbiter/v1/arena_service";
import type * as game from "../../generated/arbiter/v1/game";
import type * as games from "../../generated/arbiter/v1/game_service";
import type * as plugins from "../../generated/arbiter/v1/plugin_service";
import type * as profiles from "../../generated/arbiter/v1/profile_service";
import type * as records from "../../generated/arbiter/v1/record_service";
import type * as tournaments from "../../generated/arbiter/v1/tournament_service";

export type {
  FaultReport,
  MoveRecord,
  Result,
  Status,
  TimeControl,
} from "../../generated/arbiter/v1/record";
export type * from "../../generated/arbiter/v1/scene";

/** Protobuf lets any field that is a message be absent, but the referee always sends these. */
type AlwaysSent =
  | "arena"
  | "game"
  | "leaderboard"
  | "limits"
  | "version"
  | "profile"
  | "scene"
  | "summary"
  | "tally"
  | "ticket"
  | "tournament";

export type Received<T> = T extends (infer Item)[]
  ? Received<Item>[]
  : T extends object
    ? { [K in keyof T as Exclude<K, AlwaysSent>]: Received<T[K]> } & {
        [K in keyof T as Extract<K, AlwaysSent>]-?: Received<NonNullable<T[K]>>;
      }
    : T;

/** A request may leave out any field. */
type Sparse<T> = T extends (infer Item)[] ? Sparse<Item>[] : { [K in keyof T]?: Sparse<T[K]> };

type Methods = analysis.AnalysisService &
  arenas.ArenaService &
  games.GameService &
  plugins.PluginService &
  profiles.ProfileService &
  records.RecordService &
  tournaments.TournamentService;

export type Method = keyof Methods;
export type Request<M extends Method> = Sparse<Parameters<Methods[M]>[0]>;
export type Response<M extends Method> =
  ReturnType<Methods[M]> extends Promise<infer R> | AsyncIterable<infer R> ? Received<R> : never;

/** A 64-bit number, which JSON carries as text. */
export type Int64 = game.GameView["id"];
export type Options = game.GameView["options"];
export type GameView = Received<game.GameView>;
export type SeatView = game.SeatView;
export type GameSummary = game.GameSummary;
export type GameType = game.GameType;
export type SeatSpec = Sparse<games.SeatSpec>;
export type ReviewedTurn = analysis.ReviewGameResponse;
export type Profile = profiles.Profile;
export type EntryOutcome = games.EntryOutcome;
export type Round = tournaments.Round;
export type RoundPairing = tournaments.RoundPairing;
export type Standing = Received<tournaments.Standing>;
export type Tournament = Received<tournaments.Tournament>;
export type TournamentSummary = tournaments.TournamentSummary;
