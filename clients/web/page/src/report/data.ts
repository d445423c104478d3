// Reads what referee/core/reports/replay_page.cpp and frames.cpp appended to the page.
import type { Cell, Grid, Panel, Piece } from "../api/types";
import { enumWord } from "../words";
import { placeDisc } from "./othello";

const textOf = (id: string) => document.getElementById(id)!.textContent;

export const readJson = (id: string): unknown => JSON.parse(textOf(id));

/** The second seat is -1 in a game for one, and so is the winner of a game that has none. */
type GameRow = [
  id: number,
  first: number,
  second: number,
  winner: number,
  ending: string,
  block: number,
  offset: number,
  moves: number,
];

interface Index {
  settings: string;
  seats: string[];
  pieces: Piece[];
  names: string[];
  games: GameRow[];
}

export const index = readJson("index") as Index;

export const games = index.games.map(
  ([id, first, second, winner, ending, block, offset, moves]) => {
    const names = [first, second].flatMap((name) => index.names[name] ?? []);
    return { id, names, winner, ending, block, offset, moves };
  },
);

export type ReportedGame = (typeof games)[number];

export interface Frame {
  panels: Panel[];
  move: string;
  tallies: string[];
}

/** A grid has one character for each cell, and lists the cells of the last move. */
type PackedGrid = Omit<Grid, "cells"> & { cells: string; last: number[] };
type PackedFrame = Omit<Frame, "panels"> & {
  panels: (Omit<Panel, "grid"> & { grid?: PackedGrid })[];
};

function cellName({ columnLabels, rowLabels }: PackedGrid, at: number) {
  const width = columnLabels.length;
  return `${columnLabels[at % width]}${rowLabels[Math.floor(at / width)]}`;
}

function unpackGrid(grid: PackedGrid, before = grid): Grid {
  const cells = [...grid.cells].map((letter, at): Cell => {
    const code = letter.charCodeAt(0) - "0".charCodeAt(0);
    const piece = index.pieces[Math.floor(code / 3)]!;
    const owner = code % 3 === 0 ? undefined : (code % 3) - 1;
    const what = piece === "PIECE_UNSPECIFIED" ? "empty" : enumWord(piece, "PIECE_");
    return {
      piece,
      owner,
      name: cellName(grid, at),
      description: owner === undefined ? what : `${index.seats[owner]}'s ${what}`,
      choices: [],
      refusal: "",
      last: grid.last.includes(at),
      changed: letter !== before.cells[at] && !grid.last.includes(at),
    };
  });
  return { ...grid, cells };
}

function afterOthelloMove(before: PackedFrame, seat: number, square: number): PackedFrame {
  const panel = before.panels[0]!;
  const grid = panel.grid!;
  if (square >= grid.cells.length) return { ...before, move: "pass" };
  const disc = (owner: number) =>
    String.fromCharCode("1".charCodeAt(0) + 3 * index.pieces.indexOf("PIECE_DISC") + owner);
  const cells = placeDisc(grid.cells, square, disc(seat), disc(1 - seat));
  return {
    panels: [{ ...panel, grid: { ...grid, cells, last: [square] } }],
    move: cellName(grid, square),
    tallies: [0, 1].map((owner) => String(cells.split(disc(owner)).length - 1)),
  };
}

async function openBlock(number: number) {
  const packed = Uint8Array.from(atob(textOf(`block-${number}`)), (byte) => byte.charCodeAt(0));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** One for the start and one for each move. */
export async function readFrames(game: ReportedGame): Promise<Frame[]> {
  const bytes = await openBlock(game.block);
  const text: number[] = [];
  const frames: PackedFrame[] = [];
  const firstOthelloSeat = bytes[game.offset]! - 1;
  for (let at = game.offset + 1; frames.length <= game.moves; at += 1) {
    if (firstOthelloSeat >= 0 && frames.length > 0) {
      const seat = (firstOthelloSeat + frames.length - 1) % 2;
      frames.push(afterOthelloMove(frames.at(-1)!, seat, bytes[at]!));
      continue;
    }
    for (let place = -1; bytes[at]; at += 2) text[(place += bytes[at]!)] = bytes[at + 1]!;
    frames.push(JSON.parse(new TextDecoder().decode(Uint8Array.from(text))) as PackedFrame);
  }
  return frames.map((frame, step) => ({
    ...frame,
    panels: frame.panels.map(({ grid, ...panel }, at) => ({
      ...panel,
      grid: grid && unpackGrid(grid, frames[step - 1]?.panels[at]?.grid),
    })),
  }));
}
