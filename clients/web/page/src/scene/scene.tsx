// Draws any game from its Scene, knowing no rules.
import { useLayoutEffect, useRef } from "preact/hooks";

import type { Choice, Panel, Scene, Table } from "../api/types";
import { classes } from "../parts/classes";
import { CardsView } from "./cards";
import type { Controls } from "./controls";
import { aspectRatio, GridView } from "./grid";

/** A long one scrolls, and keeps its newest row in view. */
function TableView({ table }: { table: Table }) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => box.current?.scrollTo(0, box.current.scrollHeight), [table.rows.length]);
  return (
    <div ref={box} class="table-rows" tabIndex={0}>
      <table>
        <thead>
          <tr>
            {table.headings.map((heading) => (
              <th scope="col">{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {table.rows.map((row) => (
            <tr class={classes(row.marked && "marked")}>
              {row.cells.map((cell) => (
                <td>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function ButtonsView({ choices, onMove, suggested }: { choices: Choice[] } & Controls) {
  return (
    <div class="row">
      {choices.map(({ move, label }) => (
        <button
          key={move}
          class={classes(onMove && "playable", move === suggested && "suggested")}
          disabled={!onMove}
          onClick={() => onMove?.(move)}
        >
          {label}
        </button>
      ))}
    </div>
  );
}

function PanelView({ panel, ...controls }: { panel: Panel } & Controls) {
  const { title, grid, cards, table, buttons } = panel;
  const kind = grid ? "grid" : cards ? "cards" : table ? "table" : "buttons";
  return (
    <div
      class={`panel ${kind}-panel`}
      role="group"
      aria-label={title || undefined}
      style={grid && { "--ratio": aspectRatio(grid) }}
    >
      {title && <h2>{title}</h2>}
      {grid && <GridView grid={grid} label={title || "Board"} {...controls} />}
      {cards && <CardsView cards={cards.cards} {...controls} />}
      {table && <TableView table={table} />}
      {buttons && <ButtonsView choices={buttons.choices} {...controls} />}
    </div>
  );
}

export function SceneView({ scene, ...controls }: { scene: Pick<Scene, "panels"> } & Controls) {
  const grids = scene.panels.filter((panel) => panel.grid).length;
  const layout = scene.panels.some((panel) => panel.cards) ? "card-table" : `grids-${grids}`;
  return (
    <div class={`scene ${layout}`}>
      {scene.panels.map((panel) => (
        <PanelView panel={panel} {...controls} />
      ))}
    </div>
  );
}
