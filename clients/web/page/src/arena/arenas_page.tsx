// The way in: the server's arenas, signing in, and for the operator a new arena.
import { useAction, useAnswer, useGameTitles } from "../api/hooks";
import type { Response } from "../api/types";
import { Empty, Pending, Problem } from "../parts/states";
import { navigate, paths, useTitle } from "../router";
import { dateText } from "../words";
import { SignOut } from "./account";
import { showCodes } from "./codes";
import { Card, FilePicker, polled } from "./parts";
import { fetchJson, route } from "./routes";
import { useSession } from "./session";
import { SignIn } from "./sign_in";
import type { Session } from "./types";
import { roleText } from "./words";

const EXAMPLE = `name = "othello"
game = "reversi"
baselines = ["easy", "medium"]
deadline = ${new Date().getFullYear() + 1}-12-01T23:59:00Z`;

function ArenaList({ session }: { session: Session }) {
  const { data, error } = useAnswer("ListArenas", { pageSize: 1000 }, polled);
  const titleOf = useGameTitles();
  if (!data) return <Pending error={error} />;
  if (!data.arenas.length) {
    return (
      <div class="card">
        <Empty>
          No arenas yet. In an arena, a class uploads its bots and sees where they stand.
        </Empty>
      </div>
    );
  }
  return (
    <ul class="list">
      {data.arenas.map(({ name, settings, deadlineMs, nowMs }) => {
        const own = session.accounts.find(({ arena }) => arena === name);
        const due = Number(deadlineMs) > Number(nowMs) ? "Due" : "Closed";
        return (
          <li key={name}>
            <a href={paths.arena(name)}>
              <strong>{name}</strong>
              <span class="end">{own && <span class="tag live">{roleText(own)}</span>}</span>
              <span class="note">{titleOf(settings?.game ?? "")}</span>
              <span class="note end">
                {deadlineMs === "0" ? "No deadline" : `${due} ${dateText(deadlineMs)}`}
              </span>
            </a>
          </li>
        );
      })}
    </ul>
  );
}

async function createArena(file: File) {
  const path = route("arenas", { name: file.name.replace(/\.toml$/i, "") });
  const { arena, instructor } = await fetchJson<Response<"CreateArena">>(path, file);
  showCodes([instructor]);
  navigate(paths.arena(arena.name));
}

function NewArena() {
  const action = useAction();
  return (
    <Card title="New arena">
      <p class="note">
        It is made from a tournament file like this one. A path in the file is one on the server,
        from the folder where the server was started.
      </p>
      <pre class="log">{EXAMPLE}</pre>
      <div class="row">
        <FilePicker
          primary
          label="Choose a tournament file"
          accept=".toml"
          busy={action.busy}
          onPick={([file]) => action.run(() => createArena(file!))}
        />
      </div>
      {action.busy && <p role="status">Building and checking the baselines…</p>}
      <Problem error={action.error} />
    </Card>
  );
}

export function ArenasPage() {
  const { data: session, error } = useSession();
  useTitle("Arenas");
  if (!session) return <Pending error={error} />;
  const signedIn = session.isOperator || session.accounts.length > 0;
  return (
    <div class="page arena">
      <h1>Arenas</h1>
      <div class="columns">
        <ArenaList session={session} />
        <div class={signedIn ? "side" : "side leading"}>
          {session.isOperator ? (
            <NewArena />
          ) : (
            !(signedIn && session.byProxy) && <SignIn session={session} />
          )}
          {signedIn && <SignOut session={session} account={session.accounts[0]} />}
        </div>
      </div>
    </div>
  );
}
