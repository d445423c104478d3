import { useState } from "preact/hooks";

import { useAction } from "../api/hooks";
import { call } from "../api/socket";
import { useStore } from "../store";
import { ownName } from "../visitor";
import { Problem } from "./states";

/** The name is taken as it is typed, so that the next click already plays under it. */
export function NameField() {
  const name = useStore(ownName);
  const [draft, setDraft] = useState<string>();
  const check = useAction();
  const edit = (text: string) => {
    setDraft(text);
    if (text.trim()) ownName.set(text.trim());
    check.run(() => call("GetProfile", { name: ownName.value, game: "" }));
  };
  return (
    <div>
      <label class="field">
        <span>Your name</span>
        <input
          value={draft ?? name}
          maxLength={40}
          autocomplete="nickname"
          spellcheck={false}
          onInput={(event) => edit(event.currentTarget.value)}
          onBlur={() => setDraft(undefined)}
        />
      </label>
      <Problem error={check.error} />
    </div>
  );
}
