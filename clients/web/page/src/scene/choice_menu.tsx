import { useLayoutEffect, useRef } from "preact/hooks";

import type { Choice } from "../api/types";

interface Props {
  cell: string;
  choices: Choice[];
  onMove: (move: string) => void;
  onClose: () => void;
}

/** Asks which move is meant, when a cell offers several. */
export function ChoiceMenu({ cell, choices, onMove, onClose }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = () => dialog.current?.close();
  return (
    <dialog ref={dialog} aria-label={`Moves at ${cell}`} onClose={onClose} onClick={close}>
      <h2>{cell}</h2>
      <div class="row">
        {choices.map(({ move, label }) => (
          <button class="primary" onClick={() => onMove(move)}>
            {label}
          </button>
        ))}
        <button>Cancel</button>
      </div>
    </dialog>
  );
}
