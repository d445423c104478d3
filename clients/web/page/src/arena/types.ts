import type * as api from "../../generated/arbiter/v1/arena_service";
import type { Received } from "../api/types";

export type Account = api.Account;
export type Arena = Received<api.Arena>;
export type ArenaRating = api.ArenaRating;
export type Entrant = api.Entrant;
export type EntrantStatus = api.EntrantStatus;
export type Leaderboard = api.Leaderboard;
export type LeaderboardRow = api.LeaderboardRow;
export type Pairing = api.Pairing;
export type PairingGame = api.PairingGame;
export type Session = api.GetSessionResponse;
export type Version = api.Version;

/** The student whom a request is about. With no id it is the caller. */
export type Whose = { arena: string; id?: string };
