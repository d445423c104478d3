import type { Scene } from "../api/types";

/** The colour of a seat's pieces. */
export function SeatMark({ scene, seat }: { scene: Pick<Scene, "panels">; seat: number }) {
  const discs = scene.panels.some((panel) =>
    panel.grid?.cells.some((cell) => cell.piece === "PIECE_DISC"),
  );
  return <span class={`mark ${discs ? "disc" : "colour"} seat-${seat}`} aria-hidden="true" />;
}
