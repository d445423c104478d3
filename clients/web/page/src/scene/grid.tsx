import { useRef, useState } from "preact/hooks";

import type { Cell, Choice, Grid } from "../api/types";
import { classes } from "../parts/classes";
import { enumWord } from "../words";
import { ChoiceMenu } from "./choice_menu";
import type { Controls } from "./controls";
import { type Held, pickSquare, roleOf, stillHeld } from "./moving";

const THIN = 0.26; // of a box's width

const arrows: Record<string, [number, number]> = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
};

function trackSizes(labels: string[], style: string) {
  return labels.map((_, index) => (style === "lattice" && index % 2 === 0 ? THIN : 1));
}

const template = (sizes: number[]) => sizes.map((size) => `minmax(0, ${size}fr)`).join(" ");
const total = (sizes: number[]) => sizes.reduce((sum, size) => sum + size, 0);

/** Its width over its height. */
export function aspectRatio(grid: Grid) {
  const style = enumWord(grid.style, "GRID_STYLE_");
  return total(trackSizes(grid.columnLabels, style)) / total(trackSizes(grid.rowLabels, style));
}

/** How a cell shows the moves in view: the first of them plainly, and the others faintly. */
function previewOf(index: number, choices: Choice[]) {
  const place = choices.findIndex(({ covers }) => covers.includes(index));
  return place < 0 ? undefined : place === 0 ? "covered" : "covered faintly";
}

function Piece({ cell }: { cell: Cell }) {
  if (cell.piece === "PIECE_UNSPECIFIED") return null;
  const seat = cell.owner !== undefined && `seat-${cell.owner}`;
  const crowned = cell.piece === "PIECE_KING" && "disc";
  const look = classes("piece", crowned, enumWord(cell.piece, "PIECE_"), seat);
  // A new key makes a new element, which starts its animation afresh.
  return <span key={look} class={look} />;
}

interface CellProps extends Controls {
  cell: Cell;
  shape?: string;
  preview?: string;
  focusable: boolean;
  onPick: () => void;
  onPoint: () => void;
}

function CellView({ cell, shape, preview, focusable, onPick, onPoint, ...controls }: CellProps) {
  // On a checkered board a move is the names of its squares, as in 11-15 or 22x15x8.
  const plays = (move?: string) =>
    !!move &&
    (cell.name === move ||
      cell.choices.some((choice) => choice.move === move) ||
      (shape === "dark" && move.split(/[-x]/).includes(cell.name)));
  const playable = !!controls.onMove && cell.choices.length > 0;
  const suggested = plays(controls.suggested);
  const note = controls.notes?.get(cell.name);
  const facts = [
    cell.name,
    cell.description,
    cell.last && "last move",
    playable && "playable",
    preview?.startsWith("target") && "landing",
    preview === "held" && "picked",
  ];
  return (
    <div
      role="gridcell"
      class={classes(
        "cell",
        shape,
        preview,
        playable && "playable",
        cell.last && "last",
        cell.changed && "changed",
        suggested ? "suggested" : plays(controls.played) && "played",
      )}
      aria-label={[...facts, suggested && "suggested", note].filter(Boolean).join(", ")}
      tabIndex={controls.navigable ? (focusable ? 0 : -1) : undefined}
      onClick={onPick}
      onFocus={onPoint}
      onPointerEnter={onPoint}
    >
      {shape === "dark" && <span class="cell-name">{cell.name}</span>}
      <Piece cell={cell} />
      {note && <span class="cell-note">{note}</span>}
    </div>
  );
}

function Labels({ labels, sizes, side }: { labels: string[]; sizes: number[]; side: string }) {
  return (
    <div class={`labels ${side}`} style={{ "--tracks": template(sizes) }} aria-hidden="true">
      {labels.map((label) => (
        <span>{label}</span>
      ))}
    </div>
  );
}

export function GridView({ grid, label, ...controls }: { grid: Grid; label: string } & Controls) {
  const style = enumWord(grid.style, "GRID_STYLE_");
  const columns = trackSizes(grid.columnLabels, style);
  const rows = trackSizes(grid.rowLabels, style);
  const board = useRef<HTMLDivElement>(null);
  const [visited, setVisited] = useState<number>();
  const [asking, setAsking] = useState<{ cell: string; choices: Choice[] }>();
  const [pointedAt, setPointedAt] = useState<number>();
  const [favoured, setFavoured] = useState<Choice>();
  const inView = asking
    ? [favoured ?? [], asking.choices].flat()
    : (grid.cells[pointedAt ?? -1]?.choices ?? []);
  const [picked, setPicked] = useState<Held>();
  const held = controls.onMove && stillHeld(picked, grid);
  const inColumnOf = (index: number, other: number) => (index - other) % columns.length === 0;
  const firstPlayable = grid.cells.findIndex((cell) => cell.choices.length > 0);
  const cursor = visited ?? Math.max(firstPlayable, 0);

  const pick = (index: number) => {
    const landing = grid.cells.find((cell, at) => inColumnOf(index, at) && cell.choices.length > 0);
    const { name, choices, refusal } = (style === "rack" && landing) || grid.cells[index]!;
    setVisited(index);
    if (!controls.onMove) return;
    if (style === "checkered" && (held || choices[0]?.covers.length)) {
      const next = pickSquare(held, grid, index);
      setPicked(typeof next === "string" ? undefined : next);
      if (typeof next === "string") controls.onMove(next);
      else controls.onRefusal?.(next ? "" : refusal);
      return;
    }
    const unseen = matchMedia("(hover: none)").matches && (choices[0]?.covers.length ?? 0) > 1;
    if (choices.length > 1 || unseen) setAsking({ cell: name, choices });
    else if (choices[0]) return controls.onMove(choices[0].move);
    controls.onRefusal?.(choices.length > 0 ? "" : refusal);
  };

  const moveCursor = ([down, right]: [number, number]) => {
    const row = Math.floor(cursor / columns.length) + down;
    const column = (cursor % columns.length) + right;
    if (!rows[row] || !columns[column]) return;
    const index = row * columns.length + column;
    setVisited(index);
    board.current?.querySelectorAll<HTMLElement>(".cell")[index]?.focus();
  };

  const onKeyDown = (event: KeyboardEvent) => {
    const arrow = arrows[event.key];
    if (arrow) moveCursor(arrow);
    else if (event.key === "Escape" && held) setPicked(undefined);
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (!event.repeat) pick(cursor);
    event.preventDefault();
  };

  const previewAt = (index: number) => {
    if (style === "checkered") return roleOf(held, index);
    if (style !== "rack") return previewOf(index, inView);
    return pointedAt !== undefined && inColumnOf(index, pointedAt) ? "aimed" : undefined;
  };

  const cellAt = (row: number, column: number) => {
    const index = row * columns.length + column;
    const odd = (row + column) % 2 === 1;
    const shapes: Record<string, string> = {
      lattice: row % 2 === 0 ? "across" : "down",
      checkered: "dark",
    };
    return (
      <CellView
        cell={grid.cells[index]!}
        shape={odd ? shapes[style] : undefined}
        preview={controls.onMove && previewAt(index)}
        focusable={index === cursor}
        onPick={() => pick(index)}
        onPoint={() => controls.onMove && setPointedAt(index)}
        {...controls}
      />
    );
  };

  return (
    <div class={`board ${style}`}>
      <Labels labels={grid.columnLabels} sizes={columns} side="columns" />
      <Labels labels={grid.rowLabels} sizes={rows} side="rows" />
      <div
        ref={board}
        class="cells"
        role="grid"
        aria-label={label}
        style={{ gridTemplate: `${template(rows)} / ${template(columns)}` }}
        onKeyDown={onKeyDown}
        onPointerLeave={() => setPointedAt(undefined)}
      >
        {rows.map((_, row) => (
          <div role="row">{columns.map((_, column) => cellAt(row, column))}</div>
        ))}
      </div>
      {asking && controls.onMove && (
        <ChoiceMenu
          {...asking}
          onMove={controls.onMove}
          onPreview={setFavoured}
          onClose={() => setAsking(undefined)}
        />
      )}
    </div>
  );
}
