import { useRef, useState } from "preact/hooks";

import { useAction, useAnswer } from "../api/hooks";
import { call } from "../api/socket";
import { keepKey, keyOf, nameKeys } from "../names";
import { useStore } from "../store";
import { ownName } from "../visitor";
import { Problem } from "./states";

function KeyForm({ name }: { name: string }) {
  const [typed, setTyped] = useState("");
  const action = useAction();
  const check = async () => {
    const key = typed.trim();
    const { needsKey } = await call("GetProfile", { name, nameKeys: [key] });
    if (needsKey) throw new Error("that is not the key of this name");
    keepKey(name, key);
  };
  // It may be inside the form of a new game, which Enter must not send.
  const checkOnEnter = (event: KeyboardEvent) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    action.run(check);
  };
  return (
    <>
      <p class="note">This name is claimed. If it is yours, enter its key, or choose another.</p>
      <div class="inline-form">
        <label class="field">
          <span>Key</span>
          <input
            value={typed}
            maxLength={64}
            autocomplete="off"
            spellcheck={false}
            onInput={(event) => setTyped(event.currentTarget.value)}
            onKeyDown={checkOnEnter}
          />
        </label>
        <button type="button" disabled={action.busy} onClick={() => action.run(check)}>
          Use the key
        </button>
      </div>
      <Problem error={action.error} />
    </>
  );
}

function OwnKey({ value }: { value: string }) {
  return (
    <details class="note">
      <summary>Play on another device</summary>
      <label class="field">
        <span>Enter this key there, and keep a copy</span>
        <input readOnly value={value} onFocus={(event) => event.currentTarget.select()} />
      </label>
    </details>
  );
}

/**
 * The name is taken as it is typed, so that the next click already plays under it. An empty field
 * stands for the name that it had before.
 */
export function NameField() {
  const name = useStore(ownName);
  useStore(nameKeys);
  const key = keyOf(name);
  const [draft, setDraft] = useState<string>();
  const { data, error } = useAnswer("GetProfile", { name, nameKeys: key ? [key] : [] });
  const before = useRef(name);
  const edit = (text: string) => {
    if (draft === undefined) before.current = name;
    setDraft(text);
    ownName.set(text.trim() || before.current);
  };
  return (
    <div class="name-field">
      <label class="field">
        <span>Your name</span>
        <input
          value={draft ?? name}
          placeholder={name}
          maxLength={40}
          autocomplete="nickname"
          spellcheck={false}
          onInput={(event) => edit(event.currentTarget.value)}
          onBlur={() => setDraft(undefined)}
        />
      </label>
      <Problem error={error} />
      {data?.needsKey && <KeyForm key={name} name={name} />}
      {data && !data.needsKey && key && <OwnKey value={key} />}
    </div>
  );
}
