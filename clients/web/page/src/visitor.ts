// What this browser remembers: a name, a theme, and the seats that it holds.
import type { Int64, Options, TimeControl } from "./api/types";
import { savedStore } from "./store";

/** What it takes to start a game like this one. */
export interface Setup {
  game: string;
  seat: number;
  options: Options;
  opponent: { player: string } | "friend" | "queue";
  clock?: TimeControl;
  opening?: string[];
}

export interface HeldSeat {
  token: string;
  index?: number;
  setup?: Setup;
  invitation?: string;
  /** The name of the person to whom this game was offered as a rematch, or who offered it. */
  rematchWith?: string;
  over?: boolean;
  /** When it was seen to end, by Date.now(), if a rematch may follow. */
  rematchFrom?: number;
}

const MAX_FINISHED_SEATS = 200;

// A level needs a name, and nobody should have to think of one before their first game.
export const guestName = () => `Guest ${Math.floor(1e4 + Math.random() * 9e4)}`;
export const isGuestName = (name: string) => /^Guest \d{5}$/.test(name);

export const ownName = savedStore("arbiter.name", guestName());

/** The guest's name whose record has not yet gone to a name that the visitor chose. */
export const lastGuest = savedStore(
  "arbiter.guest",
  isGuestName(ownName.value) ? ownName.value : "",
);

export const theme = savedStore<"light" | "dark" | "">("arbiter.theme", "");

export const heldSeats = savedStore<Record<Int64, HeldSeat>>("arbiter.seats", {});

/** The newest first. */
export const unfinished = (seats: Record<Int64, HeldSeat>) =>
  Object.entries(seats)
    .filter(([, seat]) => !seat.over)
    .reverse();

export function holdSeat(gameId: Int64, seat: HeldSeat) {
  const seats = { ...heldSeats.value, [gameId]: seat };
  const finished = Object.keys(seats).filter((id) => seats[id]?.over);
  for (const id of finished.slice(0, -MAX_FINISHED_SEATS)) delete seats[id];
  heldSeats.set(seats);
}

export function forgetSeat(gameId: Int64) {
  const seats = { ...heldSeats.value };
  delete seats[gameId];
  heldSeats.set(seats);
}
