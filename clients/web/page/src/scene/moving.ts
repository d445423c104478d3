// Moving a piece on a checkered board: pick it, and then the squares that it lands on.
import type { Choice, Grid } from "../api/types";

/** A piece that has been picked, the moves that still fit, and how many landings are settled. */
export interface Held {
  from: number;
  choices: Choice[];
  landed: number;
}

/** The piece stays held only while the board offers its moves. */
export function stillHeld(held: Held | undefined, grid: Grid) {
  const offered = grid.cells[held?.from ?? -1]?.choices.map(({ move }) => move) ?? [];
  return held?.choices.every(({ move }) => offered.includes(move)) ? held : undefined;
}

/**
 * What picking a square leads to: a move as soon as only one fits, or what is then held. The square
 * may be the next landing, a later one, or another piece.
 */
export function pickSquare(held: Held | undefined, grid: Grid, index: number) {
  if (held) {
    const { choices, landed } = held;
    const next = choices.filter(({ covers }) => covers[landed] === index);
    const later = choices.filter(({ covers }) => covers.includes(index, landed));
    const fitting = next.length > 0 ? next : later;
    // A king's capture may end where it began, and picking the king again must not play that.
    if (index === held.from && next.length === 0) return undefined;
    if (fitting.length === 1) return fitting[0]!.move;
    if (fitting.length > 1) {
      return { ...held, choices: fitting, landed: landed + (next.length > 0 ? 1 : 0) };
    }
  }
  const { choices } = grid.cells[index]!;
  return choices.length > 0 ? { from: index, choices, landed: 0 } : undefined;
}

/** How a square shows the piece that is held. */
export function roleOf(held: Held | undefined, index: number) {
  if (!held) return undefined;
  const paths = held.choices.map(({ covers }) => covers);
  if (paths.some((path) => path[held.landed] === index)) return "target";
  if (index === held.from || paths[0]!.slice(0, held.landed).includes(index)) return "held";
  return paths.some((path) => path.includes(index)) ? "target later" : undefined;
}
