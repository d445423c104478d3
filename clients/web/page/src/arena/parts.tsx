// Small parts that the arena's pages share.
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

import { useAction } from "../api/hooks";
import type { Int64 } from "../api/types";
import { Problem } from "../parts/states";
import { elo } from "../words";
import type { ArenaRating } from "./types";
import { intervalText } from "./words";

/** The referee has no streams for an arena, so the pages ask again. */
export const polled = { repeatMs: 2000 };

export function Card({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="card" aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

export function Rating({ rating }: { rating?: ArenaRating }) {
  return (
    <>
      <b>{elo(rating?.rating, "–")}</b> <small class="interval">{intervalText(rating)}</small>
    </>
  );
}

export function Field({ label, ...input }: { label: string } & JSX.InputHTMLAttributes) {
  return (
    <label class="field">
      <span>{label}</span>
      <input autocomplete="off" {...input} />
    </label>
  );
}

/** A time in the browser's own zone. "0" is none. */
export function TimeField({ label, name, time }: { label: string; name: string; time: Int64 }) {
  const offsetMs = new Date(Number(time)).getTimezoneOffset() * 60_000;
  const local = time === "0" ? "" : new Date(Number(time) - offsetMs).toISOString().slice(0, 19);
  return <Field {...{ label, name }} type="datetime-local" step="any" defaultValue={local} />;
}

export const timeFrom = (local: string): Int64 => (local ? String(Date.parse(local)) : "0");

interface FormProps {
  button: string;
  /** `value` gives a field's text by its name. What it returns is shown once it is done. */
  onSubmit: (value: (name: string) => string) => Promise<string | void>;
  primary?: boolean;
  /** Its fields are emptied for the next use. */
  resets?: boolean;
  children: ComponentChildren;
}

export function Form({ button, onSubmit, primary, resets, children }: FormProps) {
  const action = useAction();
  const [outcome, setOutcome] = useState<string | void>();
  const submit = (event: JSX.TargetedSubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    const form = event.currentTarget;
    const fields = new FormData(form);
    setOutcome(undefined);
    action.run(async () => {
      setOutcome(await onSubmit((name) => (fields.get(name) as string).trim()));
      if (resets) form.reset();
    });
  };
  return (
    <form class="stack" onSubmit={submit}>
      {children}
      <div class="row">
        <button class={primary ? "primary" : undefined} disabled={action.busy}>
          {button}
        </button>
      </div>
      <Problem error={action.error} />
      {outcome && <p role="status">{outcome}</p>}
    </form>
  );
}

interface ActProps {
  label: string;
  work: () => Promise<unknown>;
  /** Is shown first, with a button to go on. */
  warning?: string;
  primary?: boolean;
}

/** A button that does something at the server, and says why if it cannot. */
export function Act({ label, work, warning, primary }: ActProps) {
  const action = useAction();
  const [asking, setAsking] = useState(false);
  const run = () => {
    setAsking(false);
    action.run(work);
  };
  return (
    <>
      <button
        class={primary ? "primary" : undefined}
        disabled={action.busy}
        aria-expanded={warning ? asking : undefined}
        onClick={warning ? () => setAsking(!asking) : run}
      >
        {label}
      </button>
      {asking && (
        <div class="row question" role="group" aria-label={label}>
          <p>{warning}</p>
          <button class="danger" onClick={run}>
            Yes, go on
          </button>
          <button onClick={() => setAsking(false)}>Cancel</button>
        </div>
      )}
      <Problem error={action.error} />
    </>
  );
}

interface PickerProps {
  label: string;
  onPick: (files: File[]) => void;
  busy: boolean;
  kind?: "files" | "folder";
  accept?: string;
  primary?: boolean;
}

/** A button that opens the system's dialog for choosing a file. */
export function FilePicker({ label, onPick, busy, kind, accept, primary }: PickerProps) {
  const onChange = ({ currentTarget: input }: JSX.TargetedEvent<HTMLInputElement>) => {
    const files = [...(input.files ?? [])];
    input.value = ""; // so that the same file can be chosen again, once it is mended
    if (files.length) onPick(files);
  };
  return (
    <label class={`button picker ${primary ? "primary" : ""}`}>
      {label}
      <input
        type="file"
        {...{ accept, onChange, webkitdirectory: kind === "folder" }}
        multiple={kind === "files"}
        disabled={busy}
      />
    </label>
  );
}

/** The end of a page of a list: a button that turns into the next page, if there is one. */
export function More({ token, children }: { token: string; children: ComponentChildren }) {
  const [wanted, setWanted] = useState(false);
  if (!token) return null;
  if (wanted) return <>{children}</>;
  return (
    <li class="more">
      <button onClick={() => setWanted(true)}>Show older</button>
    </li>
  );
}
