import type { Scene } from "../api/types";

/** The colour of a seat's pieces. */
export function SeatMark({ scene, seat }: { scene: Pick<Scene, "panels">; seat: number }) {
  const discs = scene.panels.some((panel) =>
    panel.grid?.cells.some(({ piece }) => piece === "PIECE_DISC" || piece === "PIECE_KING"),
  );
  const rack = scene.panels.some((panel) => panel.grid?.style === "GRID_STYLE_RACK");
  return (
    <span
      class={`mark ${rack ? "disc rack" : discs ? "disc" : "colour"} seat-${seat}`}
      aria-hidden="true"
    />
  );
}
