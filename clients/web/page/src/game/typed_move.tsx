import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Int64 } from "../api/types";
import type { Controls } from "../scene/controls";

/** A refused move stays in the field, to be corrected. */
export function TypedMove({ prompt, turn, onMove }: { prompt: string; turn: Int64 } & Controls) {
  const [text, setText] = useState("");
  const sent = useRef<string>();
  useLayoutEffect(() => {
    const accepted = sent.current;
    sent.current = undefined;
    setText((typed) => (typed === accepted ? "" : typed));
  }, [turn]);
  const submit = (event: Event) => {
    event.preventDefault();
    if (!onMove || !text.trim()) return;
    sent.current = text;
    onMove(text);
  };
  return (
    <form class="typed-move" onSubmit={submit}>
      <label class="field">
        <span>{prompt || "Your next move"}</span>
        <input
          value={text}
          maxLength={200}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </label>
      <button class="primary" aria-disabled={!onMove}>
        Play
      </button>
    </form>
  );
}
