import { useEffect, useRef, useState } from "preact/hooks";

import { call } from "../api/socket";
import type { GameType, GameView, Int64, SeatSpec } from "../api/types";
import { claimOwnName } from "../names";
import { navigate, paths } from "../router";
import { type HeldSeat, heldSeats, holdSeat, type Setup, unfinished } from "../visitor";
import type { LiveGame } from "./live_game";

/** As in the terminal. Where luck plays a part, a newcomer has a fair chance against the best. */
export function usualOpponent(type: GameType) {
  if (type.levels > 0) return "adaptive";
  return type.hasChance || type.hasSecrets ? "hard" : "medium";
}

/** The game's first role, against its usual opponent. */
export function usualSetup(type: GameType): Setup {
  const role = type.roles[0];
  return {
    game: type.name,
    seat: role?.seat ?? 0,
    options: role?.options ?? {},
    opponent: { player: usualOpponent(type) },
  };
}

export const hasBegun = (game: GameView) => game.startedMs !== "0";

/** The game in which another tab waits for an opponent. */
async function placeInQueue(game: string) {
  for (const [gameId, { setup }] of unfinished(heldSeats.value)) {
    if (setup?.opponent !== "queue" || setup.game !== game) continue;
    const seats = (await call("GetGame", { gameId }).catch(() => undefined))?.game.seats ?? [];
    if (seats.some(({ open }) => open) && !seats.some(({ away }) => away)) return gameId;
  }
}

async function joinQueue(setup: Setup, type: GameType) {
  const { game, clock } = setup;
  const options = { ...setup.options, ...type.peopleOptions };
  const place = await placeInQueue(game);
  if (place) return place;
  const own = await claimOwnName();
  const { gameId, ticket } = await call("JoinQueue", { game, options, clock, ...own });
  holdSeat(gameId, { token: ticket.seatToken, index: ticket.seat, setup });
  return gameId;
}

async function createGame(setup: Setup, type: GameType) {
  const { game, opening, opponent, clock } = setup;
  const options = { ...setup.options, ...(opponent === "friend" && type.peopleOptions) };
  const { name, nameKeys } = await claimOwnName();
  const own: SeatSpec = { name, clock };
  const other: SeatSpec = typeof opponent === "object" ? opponent : { open: true, clock };
  const seats = type.seats.map((_, seat) => (seat === setup.seat ? own : other));
  const created = await call("CreateGame", { game, options, opening, seats, nameKeys });
  const invitation = created.invitations[0]?.code;
  const token = created.tickets[0]!.seatToken;
  holdSeat(created.gameId, { token, index: setup.seat, invitation, setup });
  return created.gameId;
}

/** Starts a game and goes to it. */
export async function startGame(setup: Setup, type: GameType) {
  const id = await (setup.opponent === "queue" ? joinQueue(setup, type) : createGame(setup, type));
  navigate(paths.game(id));
}

/** Ends a game with no result. */
export async function discardGame(gameId: Int64, seat: HeldSeat) {
  await call("AbortGame", { gameId, seatToken: seat.token, discard: true });
  holdSeat(gameId, { ...seat, over: true });
}

/** A lost connection costs the place in the queue, so the page takes a new one. */
export function useQueueAgain(game?: LiveGame, type?: GameType, setup?: Setup) {
  const [error, setError] = useState<Error>();
  const cutOff = useRef(false);
  useEffect(() => {
    if (!game || !type || setup?.opponent !== "queue" || hasBegun(game)) return;
    if (game.result && cutOff.current) startGame(setup, type).catch(setError);
    cutOff.current = !game.result && !!game.stale;
  }, [game, type, setup]);
  return error;
}
