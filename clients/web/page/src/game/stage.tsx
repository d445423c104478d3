// The scene, and the means of making a move in it.
import { useLayoutEffect, useRef } from "preact/hooks";

import type { Int64, Scene } from "../api/types";
import type { Controls } from "../scene/controls";
import { SceneView } from "../scene/scene";
import { TypedMove } from "./typed_move";

interface Props extends Controls {
  scene: Scene;
  turn: Int64;
}

export function Stage({ scene, turn, ...controls }: Props) {
  const stage = useRef<HTMLElement>(null);
  const mayMove = !!controls.onMove;
  // The field stays during the other side's move, and with it a phone's keyboard.
  const typed = useRef(false);
  if (mayMove) typed.current = scene.typedMove;

  // The control that made the last move may be gone, and the keyboard's focus with it.
  const hasMoved = useRef(false);
  useLayoutEffect(() => {
    const focus = document.activeElement;
    const adrift = focus === document.body || focus?.tagName === "MAIN";
    const touch = matchMedia("(pointer: coarse)").matches;
    const wanted = typed.current
      ? "input"
      : hasMoved.current && ".playable:is(button, [tabindex='0'])";
    if (mayMove && adrift && !touch && wanted)
      stage.current?.querySelector<HTMLElement>(wanted)?.focus({ preventScroll: true });
  }, [mayMove, turn, scene]);

  const onMove =
    controls.onMove &&
    ((move: string) => {
      hasMoved.current = true;
      controls.onMove?.(move);
    });

  return (
    <section ref={stage} class="stage" aria-label="Table">
      {typed.current && controls.navigable && (
        <TypedMove prompt={scene.prompt} turn={turn} onMove={onMove} />
      )}
      <SceneView scene={scene} {...controls} onMove={onMove} />
    </section>
  );
}
