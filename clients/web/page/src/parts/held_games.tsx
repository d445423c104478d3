// The unfinished games in which this browser has a seat, as other pages show them. They are read
// without the seat's token, which would tell the referee that its holder is at the board.
import { useEffect, useState } from "preact/hooks";

import { type Answer, useAction, useAnswer, useGameTitles } from "../api/hooks";
import type { GameView, Int64 } from "../api/types";
import { leaveSeat, useOffered } from "../game/rematch";
import { discardGame, hasBegun } from "../game/start";
import { paths } from "../router";
import { useStore } from "../store";
import { forgetSeat, type HeldSeat, heldSeats, unfinished } from "../visitor";
import { nameOf } from "../words";
import { GameRow } from "./game_list";
import { Problem } from "./states";

const MOST_SAVED_GAMES = 20;
const MOST_WATCHED_GAMES = 5;
const REMATCH_MS = 15 * 60_000;

interface Props {
  id: Int64;
  seat: HeldSeat;
}

/** The game, unless it is over or gone, which the browser then remembers. */
function useUnfinished({ id, seat }: Props, { data, error }: Answer<{ game: GameView }>) {
  const over = data?.game.result && data.game;
  const gone = error?.kind === "not-found";
  useEffect(() => {
    if (gone) forgetSeat(id);
    else if (over) leaveSeat(over, seat);
  }, [id, seat, gone, over]);
  return over ? undefined : data?.game;
}

function Discard({ id, seat }: Props) {
  const [asking, setAsking] = useState(false);
  const action = useAction();
  return (
    <div class="row discard">
      <Problem error={action.error} />
      {asking && (
        <button class="danger" onClick={() => action.run(() => discardGame(id, seat))}>
          Yes, discard
        </button>
      )}
      <button class="quiet" onClick={() => setAsking(!asking)}>
        {asking ? "Keep it" : "Discard"}
      </button>
    </div>
  );
}

function SavedGame(props: Props) {
  const game = useUnfinished(props, useAnswer("GetGame", { gameId: props.id, withScene: true }));
  if (!game) return null;
  const names = game.seats.map((seat) => (seat.open ? "Open seat" : seat.name));
  return (
    <GameRow game={{ ...game, names, moveCount: game.moves.length }}>
      {(game.casual || !hasBegun(game)) && <Discard {...props} />}
    </GameRow>
  );
}

export function SavedGames() {
  const seats = unfinished(useStore(heldSeats)).slice(0, MOST_SAVED_GAMES);
  if (!seats.length) return null;
  return (
    <section aria-label="Saved games">
      <h2>Saved games</h2>
      <ul class="list saved">
        {seats.map(([id, seat]) => (
          <SavedGame key={id} id={id} seat={seat} />
        ))}
      </ul>
    </section>
  );
}

function WaitingGame(props: Props) {
  const request = { gameId: props.id, withScene: true } as const;
  const game = useUnfinished(props, useAnswer("WatchGame", request, { repeatMs: 5000 }));
  const titleOf = useGameTitles();
  const own = game?.seats[props.seat.index ?? -1];
  const other = game?.seats.find((seat) => seat !== own);
  if (!game || !own?.away || !other || other.open) return null;
  return (
    <a class="banner call" href={paths.game(props.id)}>
      Your game of {titleOf(game.game)} with {nameOf(other.name)} is waiting for you.
    </a>
  );
}

function RematchOffer({ id, seat }: Props) {
  if (!useOffered(id, seat.index)) return null;
  return (
    <a class="banner call" href={paths.game(id)}>
      Your opponent offers you a rematch.
    </a>
  );
}

/** Calls the visitor back to each game against a person, but the one at this path. */
export function WaitingGames({ path }: { path: string }) {
  const held = useStore(heldSeats);
  const waiting = unfinished(held).filter(
    ([id, { setup }]) => typeof setup?.opponent !== "object" && paths.game(id) !== path,
  );
  const justOver = Object.entries(held).filter(
    ([id, { rematchFrom = 0 }]) => Date.now() - rematchFrom < REMATCH_MS && paths.game(id) !== path,
  );
  return (
    <div aria-live="polite">
      {waiting.slice(0, MOST_WATCHED_GAMES).map(([id, seat]) => (
        <WaitingGame key={id} id={id} seat={seat} />
      ))}
      {justOver.slice(-MOST_WATCHED_GAMES).map(([id, seat]) => (
        <RematchOffer key={id} id={id} seat={seat} />
      ))}
    </div>
  );
}
