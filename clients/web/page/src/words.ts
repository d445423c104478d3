// Numbers, times and results as people read them.
import type { Int64, Result, Status, TournamentSummary } from "./api/types";

export const capitalized = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** For a text that may begin with a name, which must stay as it was typed. */
export const withStop = (text: string) => text + (/[^.!?]$/.test(text) ? "." : "");

export const sentence = (text: string) => withStop(capitalized(text));

export const counted = (count: number, one: string, many = `${one}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

export const nameOf = (name: string | undefined) => name || "Anonymous";

/** "round-robin" for TOURNAMENT_FORMAT_ROUND_ROBIN. */
export const enumWord = (value: string, prefix: string) =>
  value.slice(prefix.length).toLowerCase().replaceAll("_", "-");

export const fieldText = ({ format, entries }: TournamentSummary) =>
  `${enumWord(format, "TOURNAMENT_FORMAT_")} · ${counted(entries, "entry", "entries")}`;

export function signed(score: number) {
  const whole = Math.round(score);
  return whole < 0 ? `−${-whole}` : whole > 0 ? `+${whole}` : "0";
}

export const elo = (rating: number | undefined, otherwise: string) =>
  rating === undefined ? otherwise : String(Math.round(rating)).replace("-", "−");

export function pointsText(points: number) {
  const whole = Math.floor(points);
  return whole === points ? String(whole) : `${whole || ""}½`;
}

/** A whole number in full, and any other to about three digits. */
export const figureText = (value: number) =>
  value.toLocaleString(
    "en",
    Math.abs(value) >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 },
  );

export function signedFigure(score: number) {
  const rounded = Math.round(score * 100) / 100;
  return (rounded < 0 ? "−" : rounded > 0 ? "+" : "") + figureText(Math.abs(rounded));
}

export function clockText(milliseconds: number) {
  const seconds = Math.floor(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function durationText(microseconds: number) {
  const milliseconds = microseconds / 1000;
  if (milliseconds < 1) return "<1 ms";
  if (milliseconds < 999.5) return `${Math.round(milliseconds)} ms`;
  return milliseconds < 60_000 ? `${(milliseconds / 1000).toFixed(1)} s` : clockText(milliseconds);
}

export function dateText(milliseconds: Int64) {
  if (milliseconds === "0") return "";
  const date = new Date(Number(milliseconds));
  if (date.getFullYear() !== new Date().getFullYear()) return date.toLocaleDateString();
  return date.toLocaleString(undefined, {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
}

export function resultText(result: Result, names: string[], viewer?: number) {
  if (result.ending === "ENDING_ABORTED") return "Called off";
  if (result.ending === "ENDING_VOID") return "Void";
  if (result.winner === undefined) {
    const lostAlone = names.length === 1 && (result.loser === 0 || result.scores[0]! < 0);
    return lostAlone ? `${viewer === undefined ? nameOf(names[0]) : "You"} lost` : "Draw";
  }
  if (viewer !== undefined) return result.winner === viewer ? "You won" : "You lost";
  return `${nameOf(names[result.winner])} won`;
}

/** The winner's first. A game that was not played to its end has none. */
export function scoreText({ ending, scores, winner }: Result) {
  if (ending !== "ENDING_FINISHED") return "";
  if (scores.length === 1) return scores[0] ? String(Math.abs(scores[0])) : "";
  return (winner === 1 ? [...scores].reverse() : scores).join("–");
}

export const statusText: Record<Status, string> = {
  STATUS_UNSPECIFIED: "",
  STATUS_WAITING: "Waiting for a player",
  STATUS_PLAYING: "Being played",
  STATUS_SUSPENDED: "Paused",
  STATUS_OVER: "Over",
};
