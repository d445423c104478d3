// Another game between the two people of one that is over.
import { type Action, useAnswer } from "../api/hooks";
import { call } from "../api/socket";
import type { GameView, Int64 } from "../api/types";
import { claimOwnName } from "../names";
import { navigate, paths } from "../router";
import { type HeldSeat, holdSeat } from "../visitor";
import { nameOf } from "../words";
import { hasBegun } from "./start";

/** Notes that a seat's game is over. */
export function leaveSeat(game: GameView, seat: HeldSeat) {
  const rematchFrom = allowsRematch(game) ? Date.now() : undefined;
  holdSeat(game.id, { ...seat, over: true, rematchFrom });
}

export const allowsRematch = (game: GameView) =>
  !game.casual && hasBegun(game) && game.seats.every(({ kind }) => kind === "SEAT_KIND_PERSON");

/** Whether the other person has offered a rematch to this seat. */
export function useOffered(gameId: Int64, seat: number | undefined) {
  const offeredBy = useAnswer("GetRematch", { gameId }, { repeatMs: 2000 }).data?.offeredBy;
  return offeredBy !== undefined && offeredBy !== seat;
}

interface Props {
  game: GameView;
  seat: HeldSeat;
  action: Action;
}

export function Rematch({ game, seat, action }: Props) {
  const offered = useOffered(game.id, game.viewer);
  const other = nameOf(game.seats.find((_, index) => index !== game.viewer)?.name);
  const at = { gameId: game.id, seatToken: seat.token };
  const agree = async () => {
    const { gameId, ticket } = await call("Rematch", { ...at, ...(await claimOwnName()) });
    holdSeat(gameId, { token: ticket.seatToken, index: ticket.seat, rematchWith: other });
    navigate(paths.game(gameId));
  };
  const decline = () => call("Rematch", { ...at, decline: true });
  // Either label does the same, so an offer that comes just before a click changes nothing.
  return (
    <div class="rematch">
      <button class="primary" disabled={action.busy} onClick={() => action.run(agree)}>
        {offered ? "Accept the rematch" : "Offer a rematch"}
      </button>
      <button disabled={!offered || action.busy} onClick={() => action.run(decline)}>
        Decline
      </button>
      <p class="note" role="status">
        {offered ? `${other} offers a rematch.` : "A rematch changes the sides."}
      </p>
    </div>
  );
}
