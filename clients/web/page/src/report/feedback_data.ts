// Reads what referee/core/reports/feedback_pages.cpp appended to the page.
import type { Result } from "../api/types";
import { readJson } from "./data";

export interface Grade {
  points: number;
  out_of: number;
  close: boolean;
  lines: { title: string; detail: string; points: number; out_of: number; close: boolean }[];
}

/** Shares of the points, from 0 to 1. */
export interface BaselineResult {
  name: string;
  games: number;
  extra_games: number;
  score: number;
  low: number;
  high: number;
  thresholds: number[];
}

/** All times are in microseconds. */
export interface Times {
  count: number;
  mean: number;
  longest: number;
}

export interface TimeUse {
  moves: Times;
  games: Times;
  by_move: Times[];
  at_deadline: number;
  bank: number;
  increment: number;
  move_limit: number;
}

export interface Forfeit {
  game: number;
  seat: number;
  ending: Result["ending"];
  reason: string;
  position: string;
  backtrace: string;
  log: string;
  command: string;
}

interface Feedback {
  tournament: string;
  /** The author's name, and the name that the standings show. */
  name: string;
  entry: string;
  grade: Grade | null;
  /** An entry has either a standing or a problem. */
  standing?: Record<"rank" | "entries" | "games" | "wins" | "draws" | "losses", number>;
  problem?: string;
  baselines: BaselineResult[];
  time: TimeUse;
  forfeits: number;
  examples: Forfeit[];
  /** The ids of the games that are not in the standings. */
  extra_games: number[];
}

export const feedback = readJson("feedback") as Feedback;
