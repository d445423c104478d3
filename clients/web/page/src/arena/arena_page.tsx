// One arena: its heading, and the tabs that suit whoever is signed in.
import type { VNode } from "preact";

import { useAnswer, useTypeOf } from "../api/hooks";
import type { Response } from "../api/types";
import { DeadEnd, Pending } from "../parts/states";
import { paths, useTitle } from "../router";
import { AccountTab } from "./account";
import { BotTab } from "./bot";
import { ClassTab } from "./class";
import { Deadline } from "./deadline";
import { FinalTab } from "./final";
import { Leaderboard } from "./leaderboard";
import { polled } from "./parts";
import { isStudent, useSession } from "./session";
import { SignIn } from "./sign_in";
import { StudentTab } from "./student";
import type { Session } from "./types";

interface Tab {
  /** The last part of its address. The first tab is also at the arena's own. */
  slug: string;
  title: string;
  content: VNode;
}

function tabsOf({ arena, account, entrant }: Response<"GetArena">, session: Session, id?: string) {
  if (!account && !session.isOperator) return [];
  const leaderboard = <Leaderboard arena={arena.name} own={account?.pseudonym} />;
  const shared: Tab[] = [
    { slug: "leaderboard", title: "Leaderboard", content: leaderboard },
    { slug: "account", title: "Account", content: <AccountTab {...{ session, account }} /> },
  ];
  if (isStudent(account) && entrant) {
    const content = <BotTab {...{ arena, account, entrant }} />;
    return [{ slug: "bot", title: "Your bot", content }, ...shared];
  }
  const staff = { arena, instructs: account?.role !== "ACCOUNT_ROLE_ASSISTANT" };
  const people = id ? <StudentTab {...staff} id={id} /> : <ClassTab {...staff} />;
  return [
    { slug: "class", title: "Class", content: people },
    { slug: "final", title: "Final", content: <FinalTab {...staff} /> },
    ...shared,
  ];
}

interface Props {
  name: string;
  slug?: string;
  query: URLSearchParams;
}

export function ArenaPage({ name, slug, query }: Props) {
  const session = useSession();
  const { data, error } = useAnswer("GetArena", { arena: name }, polled);
  const type = useTypeOf(data?.arena.settings);
  useTitle(name);
  if (error) return <DeadEnd title="This arena cannot be shown" error={error} />;
  if (!data || !session.data) return <Pending error={session.error} />;

  const { arena, account } = data;
  const tabs = tabsOf(data, session.data, query.get("id") ?? undefined);
  const shown = tabs.find((tab) => tab.slug === slug) ?? tabs[0];
  const who = account?.name ?? (session.data.isOperator && "the operator");
  const facts = [type?.title, arena.interface, who && `signed in as ${who}`];
  return (
    <div class="page arena">
      <header>
        <div>
          <h1>{arena.name}</h1>
          <p class="note">{facts.filter(Boolean).join(" · ")}</p>
        </div>
        <Deadline arena={arena} account={account} />
        {shown && (
          <nav class="tabs" aria-label="Arena">
            {tabs.map((tab) => (
              <a href={paths.arena(name, tab.slug)} aria-current={tab === shown && "page"}>
                {tab.title}
              </a>
            ))}
          </nav>
        )}
      </header>
      {shown?.content ?? (
        <div class="columns">
          <Leaderboard arena={name} />
          <div class="side leading">
            <SignIn session={session.data} />
          </div>
        </div>
      )}
    </div>
  );
}
