import { call } from "../api/socket";
import type { GameType, SeatSpec } from "../api/types";
import { claimOwnName } from "../names";
import { navigate, paths } from "../router";
import { holdSeat, type Setup } from "../visitor";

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

async function joinQueue(setup: Setup) {
  const { game, options, clock } = setup;
  const own = await claimOwnName();
  const { gameId, ticket } = await call("JoinQueue", { game, options, clock, ...own });
  holdSeat(gameId, { token: ticket.seatToken, setup });
  return gameId;
}

async function createGame(setup: Setup, type: GameType) {
  const { game, options, opening, opponent, clock } = setup;
  const { name, nameKeys } = await claimOwnName();
  const own: SeatSpec = { name, clock };
  const other: SeatSpec = typeof opponent === "object" ? opponent : { open: true, clock };
  const seats = type.seats.map((_, seat) => (seat === setup.seat ? own : other));
  const created = await call("CreateGame", { game, options, opening, seats, nameKeys });
  const invitation = created.invitations[0]?.code;
  holdSeat(created.gameId, { token: created.tickets[0]!.seatToken, invitation, setup });
  return created.gameId;
}

/** Starts a game and goes to it. */
export async function startGame(setup: Setup, type: GameType) {
  const id = await (setup.opponent === "queue" ? joinQueue(setup) : createGame(setup, type));
  navigate(paths.game(id));
}
