// Follows one game, through reloads and lost connections.
import { useEffect, useState } from "preact/hooks";

import { call, CallError, pause, persist, stream, watchConnection } from "../api/socket";
import type { GameView, Int64 } from "../api/types";
import { forgetSeat, type HeldSeat } from "../visitor";
import { hasBegun } from "./start";

export interface LiveGame extends GameView {
  /** When the view came, by performance.now(), which is when its clocks were right. */
  receivedAt: number;
  /** The stream has broken since, so the game may have moved on or been suspended. */
  stale?: boolean;
}

const BEAT_MS = 550;
const LOOK_AGAIN_MS = 2000;
const SHUTDOWN_MS = 10_000;
const GLANCE_MS = 15_000;

/** Whether the viewer can lose on time. */
export function isTimed(game: GameView) {
  const own = game.seats[game.viewer ?? -1];
  return (own?.timeLeftUs ?? own?.moveTimeLeftUs) !== undefined;
}

// A program answers at once, and its move would cut short the flips of one's own.
function deservesBeat(game: GameView) {
  const waiting = game.status === "STATUS_PLAYING" && game.toMove !== game.viewer;
  const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  return game.viewer !== undefined && !isTimed(game) && waiting && game.moves.length > 0 && !calm;
}

function paced(show: (game: LiveGame) => void) {
  let shown: Promise<unknown> = Promise.resolve();
  return (game: GameView) => {
    const receivedAt = performance.now();
    shown = shown.then(() => {
      show({ ...game, receivedAt });
      return deservesBeat(game) && pause(BEAT_MS);
    });
  };
}

type Show = (game: GameView) => void;

// Leaving the page suspends a casual game, so coming back to it resumes it.
async function sitAt(gameId: Int64, seatToken: string, show: Show, signal: AbortSignal) {
  const request = { gameId, seatToken, withScene: true } as const;
  let first: GameView | undefined;
  const onView = ({ game }: { game: GameView }) => {
    first ??= game;
    if (first.status !== "STATUS_SUSPENDED") show(game);
  };
  await stream("WatchGame", request, onView, signal);
  if (first?.status !== "STATUS_SUSPENDED") return;
  try {
    await call("ResumeGame", { gameId, seatToken });
  } catch (error) {
    show(first);
    throw error;
  }
  await stream("WatchGame", request, ({ game }) => show(game), signal);
}

// The stream ends when the game is suspended, so a spectator looks in again now and then.
async function spectate(gameId: Int64, show: Show, signal: AbortSignal) {
  let over = false;
  const onView = ({ game }: { game: GameView }) => {
    over = game.status === "STATUS_OVER";
    show(game);
  };
  while (!over) {
    await stream("WatchGame", { gameId, withScene: true }, onView, signal);
    await pause(LOOK_AGAIN_MS);
  }
}

/** Whether this tab has been out of sight for more than a glance elsewhere. */
function useOutOfSight() {
  const [outOfSight, setOutOfSight] = useState(false);
  useEffect(() => {
    let timer: number | undefined;
    const check = () => {
      clearTimeout(timer);
      if (document.hidden) timer = setTimeout(setOutOfSight, GLANCE_MS, true);
      else setOutOfSight(false);
    };
    check();
    document.addEventListener("visibilitychange", check);
    return () => {
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", check);
    };
  }, []);
  return outOfSight;
}

export function useLiveGame(id: Int64, seat: HeldSeat | undefined) {
  const [game, setGame] = useState<LiveGame>();
  // The token tells the referee that its holder is here, and so lets a game with a friend begin.
  const invited = game && !game.result && !hasBegun(game) && seat?.setup?.opponent !== "queue";
  const token = useOutOfSight() && invited ? undefined : seat?.token;
  const [error, setError] = useState<Error>();
  const [visits, setVisits] = useState(0);
  useEffect(() => {
    const control = new AbortController();
    const showPaced = paced(setGame);
    let suspended = false;
    const show = (view: GameView) => {
      suspended = view.status === "STATUS_SUSPENDED";
      showPaced(view);
    };
    setError(undefined);
    const { signal } = control;
    const follow = async () => {
      try {
        await (token ? sitAt(id, token, show, signal) : spectate(id, show, signal));
        // A server that stops suspends its games first. They go on when it is back.
        if (suspended) await watchConnection(SHUTDOWN_MS);
      } catch (error) {
        setGame((last) => last && { ...last, stale: true });
        throw error;
      }
    };
    persist(follow, signal).catch((error: Error) => {
      // The token is of another database's game with this number.
      if (token && error instanceof CallError && error.kind === "denied") forgetSeat(id);
      else setError(error);
    });
    return () => control.abort();
  }, [id, token, visits]);
  return { game, error, rejoin: () => setVisits(visits + 1) };
}
