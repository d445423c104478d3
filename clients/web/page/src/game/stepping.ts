// Looking back through a game's moves.
import { useEffect, useState } from "preact/hooks";

import { useAnswer } from "../api/hooks";
import type { GameView } from "../api/types";
import { fragmentValue, setFragment } from "../router";

export interface Stepping {
  /** How many moves have been played in the position shown. */
  step: number;
  goTo: (step: number) => void;
  /** The game as it was then. Unset at the latest position. */
  past?: GameView;
}

function linkedStep() {
  const text = fragmentValue("move");
  return text && /^\d+$/.test(text) ? Number(text) : undefined;
}

/** The latest position has no number, so that it follows the game. */
const asChoice = (step: number, last: number) => (step < last ? Math.max(step, 0) : undefined);

function takesKeys(target: EventTarget | null) {
  return target instanceof Element && !!target.closest("input, select, dialog");
}

/** On a phone the lists of moves and mistakes are below the board, which may be out of sight. */
function showBoard() {
  const hidden = (document.querySelector(".stage")?.getBoundingClientRect().top ?? 0) < 0;
  if (hidden && matchMedia("(max-width: 760px)").matches) scrollTo(0, 0);
}

export function useStepping(game: GameView, seatToken: string | undefined): Stepping {
  const [chosen, setChosen] = useState(linkedStep);
  const last = game.moves.length;
  const step = Math.min(chosen ?? last, last);
  const request = { gameId: game.id, seatToken, withScene: true, moveCount: step } as const;
  const past = useAnswer("GetGame", step < last ? request : undefined).data?.game;

  const goTo = (wanted: number) => {
    setChosen(asChoice(wanted, last));
    showBoard();
  };

  // An undo may take back the chosen move, and the board must not stop there the next time.
  useEffect(() => setChosen((from = last) => asChoice(from, last)), [last]);

  useEffect(() => setFragment(chosen === undefined ? "" : `move=${chosen}`), [chosen]);

  useEffect(() => {
    const jumps: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, Home: -last, End: last };
    const onKeyDown = (event: KeyboardEvent) => {
      const jump = jumps[event.key];
      const modified = event.altKey || event.ctrlKey || event.metaKey;
      if (!jump || modified || event.defaultPrevented || takesKeys(event.target)) return;
      event.preventDefault();
      setChosen((from = last) => asChoice(Math.min(from, last) + jump, last));
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [last]);

  return { step, goTo, past: step < last ? past : undefined };
}
