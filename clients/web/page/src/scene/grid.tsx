import { useRef, useState } from "preact/hooks";

import type { Cell, Choice, Grid } from "../api/types";
import { classes } from "../parts/classes";
import { enumWord } from "../words";
import { ChoiceMenu } from "./choice_menu";
import type { Controls } from "./controls";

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
  const look = classes("piece", enumWord(cell.piece, "PIECE_"), seat);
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
  const plays = (move?: string) =>
    !!move && (cell.name === move || cell.choices.some((choice) => choice.move === move));
  const playable = !!controls.onMove && cell.choices.length > 0;
  const suggested = plays(controls.suggested);
  const note = controls.notes?.get(cell.name);
  const facts = [cell.name, cell.description, cell.last && "last move", playable && "playable"];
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
  const firstPlayable = grid.cells.findIndex((cell) => cell.choices.length > 0);
  const cursor = visited ?? Math.max(firstPlayable, 0);

  const pick = (index: number) => {
    const { name, choices, refusal } = grid.cells[index]!;
    setVisited(index);
    if (!controls.onMove) return;
    const unseen = matchMedia("(hover: none)").matches && (choices[0]?.covers.length ?? 0) > 1;
    if (choices.length > 1 || unseen) setAsking({ cell: name, choices });
    else if (choices[0]) controls.onMove(choices[0].move);
    else if (refusal) controls.onRefusal?.(refusal);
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
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (!event.repeat) pick(cursor);
    event.preventDefault();
  };

  const cellAt = (row: number, column: number) => {
    const index = row * columns.length + column;
    const edge = (row + column) % 2 === 1 && (row % 2 === 0 ? "across" : "down");
    return (
      <CellView
        cell={grid.cells[index]!}
        shape={style === "lattice" ? edge || undefined : undefined}
        preview={controls.onMove && previewOf(index, inView)}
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
