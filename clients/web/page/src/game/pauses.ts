// The referee deals again as soon as a round ends, so the page keeps that round on the table.
import { useState } from "preact/hooks";

import type { GameView, Panel } from "../api/types";

const goOnButton: Panel = {
  title: "",
  buttons: { choices: [{ move: "go on", label: "Go on", covers: [] }] },
};

/** The end of a round that the game has gone past and the person has not, if there is one. */
export function usePause(game: GameView) {
  const [seen, setSeen] = useState(game.result ? game.moves.length : -1);
  // After an undo, other rounds will end at these moves.
  if (seen > game.moves.length) setSeen(game.moves.length);
  const pause = game.pauses.find(({ moveCount }) => moveCount > seen);
  return (
    pause && {
      scene: { ...pause.scene, panels: [...pause.scene.panels, goOnButton] },
      end: () => setSeen(pause.moveCount),
    }
  );
}
