// For an instructor: who is in the arena, and until when.
import { useState } from "preact/hooks";

import { useAction } from "../api/hooks";
import { call, persist } from "../api/socket";
import type { Response } from "../api/types";
import { Problem } from "../parts/states";
import { paths } from "../router";
import { counted, sentence } from "../words";
import { showCodes } from "./codes";
import { Act, Card, Field, FilePicker, Form, TimeField, timeFrom } from "./parts";
import { fetchJson, route } from "./routes";
import type { Account, Arena, Entrant } from "./types";
import { roleText } from "./words";

export async function issueCode({ arena, id }: Account) {
  showCodes([(await call("IssueCode", { arena, id })).account]);
}

// A large class is more than the socket's burst of calls, so one that is refused is tried again.
async function issueCodes(accounts: Account[]) {
  const { signal } = new AbortController();
  for (const account of accounts) await persist(() => issueCode(account), signal);
}

export function Roster({ arena, entrants }: { arena: Arena; entrants: Entrant[] }) {
  const action = useAction();
  const [notes, setNotes] = useState<string[]>([]);
  const load = async (file: File) => {
    setNotes([]);
    const path = route("roster", { arena: arena.name });
    const { accounts, warnings } = await fetchJson<Response<"LoadRoster">>(path, file);
    showCodes(accounts);
    const fresh = accounts.filter(({ code }) => code).length;
    setNotes([`${counted(accounts.length, "student")} in the file, ${fresh} new`, ...warnings]);
  };
  const unseen = entrants.flatMap(({ members }) => members.filter((one) => !one.hasSignedIn));
  return (
    <Card title="Roster">
      <p class="note">
        A CSV file with the columns id, name and perhaps team, or your course system's own. Loading
        another adds students, and removes nobody.
      </p>
      <div class="row">
        <FilePicker
          primary={!entrants.length}
          label="Load a roster"
          busy={action.busy}
          onPick={([file]) => action.run(() => load(file!))}
        />
        {unseen.length > 0 && (
          <Act
            label="Replace unused codes"
            warning={`This makes new codes for ${counted(unseen.length, "student")} who never signed in. Their old codes stop working.`}
            work={() => issueCodes(unseen)}
          />
        )}
      </div>
      <Problem error={action.error} />
      {notes.map((note) => (
        <p role="status">{sentence(note)}</p>
      ))}
    </Card>
  );
}

export function DeadlineForm({ arena }: { arena: Arena }) {
  const save = async (value: (name: string) => string) => {
    await call("UpdateArena", { arena: arena.name, deadlineMs: timeFrom(value("deadline")) });
    return value("deadline") ? "Saved." : "There is now no deadline.";
  };
  return (
    <Card title="Deadline">
      <Form button="Set the deadline" onSubmit={save}>
        <TimeField label="In your own time zone" name="deadline" time={arena.deadlineMs} />
      </Form>
    </Card>
  );
}

export function AddPerson({ arena }: { arena: Arena }) {
  const add = async (value: (name: string) => string) => {
    const person = { id: value("id"), name: value("name"), role: value("role") as Account["role"] };
    const added = await call("UpdateAccount", { arena: arena.name, create: true, ...person });
    showCodes([added.account]);
    return added.warnings.map(sentence).join(" ");
  };
  return (
    <Card title="Add a person">
      <Form resets button="Add" onSubmit={add}>
        <div class="pair">
          <Field label="ID" name="id" required />
          <label class="field">
            <span>Role</span>
            <select name="role">
              <option value="ACCOUNT_ROLE_STUDENT">Student</option>
              <option value="ACCOUNT_ROLE_ASSISTANT">Assistant</option>
              <option value="ACCOUNT_ROLE_INSTRUCTOR">Instructor</option>
            </select>
          </label>
        </div>
        <Field label="Name" name="name" required />
      </Form>
    </Card>
  );
}

export function People({ title, accounts }: { title: string; accounts: Account[] }) {
  if (!accounts.length) return null;
  return (
    <Card title={title}>
      <ul class="stack">
        {accounts.map((account) => (
          <li key={account.id} class="row spread">
            <a href={paths.student(account.arena, account.id)}>{account.name}</a>
            <span class="note">{roleText(account)}</span>
          </li>
        ))}
      </ul>
    </Card>
  );
}
