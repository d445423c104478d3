// Who is signed in. The token is in a cookie, which this script cannot read.
import { useEffect, useState } from "preact/hooks";

import type { Answer } from "../api/hooks";
import { type CallError, persist } from "../api/socket";
import type { Response } from "../api/types";
import { paths } from "../router";
import { savedStore, useStore } from "../store";
import { fetchJson, route } from "./routes";
import type { Account, Session } from "./types";

const lastChange = savedStore("arbiter.session", 0);
const changeAtLoad = lastChange.value;

// A socket keeps the cookie that it was opened with. Loading the page again also wipes what it
// showed of the last person, in every tab.
function startAfresh(path: string) {
  history.replaceState(null, "", path);
  lastChange.set(Date.now());
}

export function useSession(): Answer<Session> {
  const [answer, setAnswer] = useState<Answer<Session>>({});
  const change = useStore(lastChange);
  useEffect(() => {
    if (change !== changeAtLoad) return location.reload();
    const control = new AbortController();
    const ask = async () => setAnswer({ data: await fetchJson<Session>(route("session")) });
    persist(ask, control.signal).catch((error: CallError) => setAnswer({ error }));
    return () => control.abort();
  }, [change]);
  return answer;
}

export async function signIn(code: string) {
  const { account } = await fetchJson<Response<"SignIn">>(route("sign-in"), code);
  startAfresh(account ? paths.arena(account.arena) : location.pathname);
}

export async function signOut() {
  await fetchJson(route("sign-out"), "");
  startAfresh(paths.arenas);
}

export const isStudent = (account?: Account) => account?.role === "ACCOUNT_ROLE_STUDENT";
