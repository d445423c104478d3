// Sign-in codes. The referee keeps only their hashes, so they can be shown only as they are made.
import { useEffect, useState } from "preact/hooks";

import { Store, useStore } from "../store";
import { Card } from "./parts";
import type { Account } from "./types";

// Outside the components, so that a look at another tab of the arena does not lose them.
const issued = new Store<Account[]>([]);

export function showCodes(accounts: (Account | undefined)[]) {
  const fresh = accounts.flatMap((account) => (account?.code ? account : []));
  const isReplaced = (old: Account) =>
    fresh.some(({ arena, id }) => arena === old.arena && id === old.id);
  issued.set([...issued.value.filter((old) => !isReplaced(old)), ...fresh]);
}

/** A spreadsheet would run a cell that begins like a formula. */
const csvCell = (text: string) => `"${text.replace(/^[=+\-@\t\r]/, "'$&").replaceAll('"', '""')}"`;

function useCsvLink(accounts: Account[]) {
  const rows = [["id", "name", "code"], ...accounts.map(({ id, name, code }) => [id, name, code])];
  const csv = rows.map((row) => row.map(csvCell).join(",") + "\r\n").join("");
  const [link, setLink] = useState<string>();
  useEffect(() => {
    const url = URL.createObjectURL(new Blob(["\ufeff", csv], { type: "text/csv" }));
    setLink(url);
    return () => URL.revokeObjectURL(url);
  }, [csv]);
  return link;
}

export function NewCodes({ arena }: { arena: string }) {
  const all = useStore(issued);
  const accounts = all.filter((account) => account.arena === arena);
  const link = useCsvLink(accounts);
  useEffect(() => {
    if (all.length) document.querySelector(".codes")?.scrollIntoView({ block: "nearest" });
  }, [all]);
  if (!accounts.length) return null;
  return (
    <div class="codes">
      <Card title="New codes">
        <p class="note">
          Give each person their own. A code works once, and cannot be shown again after you close
          this page.
        </p>
        <div class="code-list" tabIndex={0} role="group" aria-label="Codes">
          <table class="sheet">
            <tbody>
              {accounts.map(({ id, name, code }) => (
                <tr key={id}>
                  <th scope="row">
                    {name} <small>{id}</small>
                  </th>
                  <td class="end">
                    <code>{code}</code>
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
        <div class="row">
          <a class="button primary" href={link} download={`${arena}-codes.csv`}>
            Download as CSV
          </a>
          <button onClick={() => issued.set(all.filter((account) => account.arena !== arena))}>
            Done
          </button>
        </div>
      </Card>
    </div>
  );
}
