import { useLayoutEffect, useRef } from "preact/hooks";

import type { Choice } from "../api/types";

interface Props {
  cell: string;
  choices: Choice[];
  onMove: (move: string) => void;
  onPreview: (choice: Choice) => void;
  onClose: () => void;
}

/** Asks which move is meant, when a cell offers several, or a finger could not preview its one. */
export function ChoiceMenu({ cell, choices, onMove, onPreview, onClose }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = () => dialog.current?.close();
  return (
    <dialog ref={dialog} aria-label={`Moves at ${cell}`} onClose={onClose} onClick={close}>
      <h2>{cell}</h2>
      <div class="row">
        {choices.map((choice) => (
          <button
            class="primary"
            onClick={() => onMove(choice.move)}
            onFocus={() => onPreview(choice)}
            onPointerEnter={() => onPreview(choice)}
          >
            {choice.label}
          </button>
        ))}
        <button>Cancel</button>
      </div>
    </dialog>
  );
}
