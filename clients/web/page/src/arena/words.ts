// An arena's figures and states as people read them.
import type { Int64 } from "../api/types";
import { counted, elo, enumWord } from "../words";
import type { Account, ArenaRating } from "./types";

/** With the time zone, since a class may not all be in one. */
export const momentText = (milliseconds: Int64, second?: "2-digit") =>
  new Date(Number(milliseconds)).toLocaleString(undefined, {
    year: "numeric",
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
    second,
    timeZoneName: "short",
  });

export function timeLeftText(milliseconds: number) {
  const seconds = Math.floor(milliseconds / 1000);
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  if (hours >= 48) return counted(Math.floor(hours / 24), "day");
  return hours > 0 ? `${hours} h ${minutes % 60} min` : `${minutes} min ${seconds % 60} s`;
}

export function sizeText(bytes: number) {
  if (bytes < 1024) return counted(bytes, "byte");
  return bytes < 2 ** 20 ? `${Math.round(bytes / 1024)} KB` : `${(bytes / 2 ** 20).toFixed(1)} MB`;
}

export const intervalText = (rating?: ArenaRating) =>
  rating?.rating === undefined ? "" : `${elo(rating.low, "−∞")} to ${elo(rating.high, "∞")}`;

export const roleText = ({ role }: Account) => enumWord(role, "ACCOUNT_ROLE_");
