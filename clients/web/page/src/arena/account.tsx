import { useState } from "preact/hooks";

import { call } from "../api/socket";
import { Act, Card } from "./parts";
import { signOut } from "./session";
import type { Account, Session } from "./types";
import { roleText } from "./words";

const NEEDS_A_CODE = "To sign in again you will need a new code";

export function SignOut({ session, account }: { session: Session; account?: Account }) {
  if (session.byProxy) return null;
  const everywhere = async (arena: string) => {
    await call("SignOut", { arena });
    await signOut();
  };
  return (
    <Card title="Sign out">
      <p class="note">You are signed in as {account?.name ?? "the operator"}.</p>
      <div class="row">
        <Act
          label="Sign out"
          warning={account && `${NEEDS_A_CODE}, from another device or from the staff.`}
          work={signOut}
        />
        {account && (
          <Act
            label="Sign out everywhere"
            warning={`This signs you out of ${account.arena} in every browser and terminal. ${NEEDS_A_CODE} from the staff.`}
            work={() => everywhere(account.arena)}
          />
        )}
      </div>
    </Card>
  );
}

function AnotherDevice({ arena }: { arena: string }) {
  const [code, setCode] = useState<string>();
  const issue = async () => setCode((await call("IssueCode", { arena })).account?.code);
  return (
    <Card title="Another device">
      <p class="note">
        A code signs you in to one more browser, or to <code>arbiter login</code> so that you can
        use <code>arbiter submit</code>. It lasts 15 minutes.
      </p>
      {code && (
        <p class="own-code" role="status">
          <code>{code}</code>
        </p>
      )}
      <div class="row">
        <Act label="Get a code" work={issue} />
      </div>
    </Card>
  );
}

export function AccountTab({ session, account }: { session: Session; account?: Account }) {
  const facts = account && {
    ID: account.id,
    Role: roleText(account),
    Team: account.team,
    "On the leaderboard": account.pseudonym,
  };
  return (
    <div class="cards">
      {account && (
        <Card title={account.name}>
          <dl class="facts">
            {Object.entries(facts ?? {})
              .filter(([, value]) => value)
              .map(([term, value]) => (
                <div key={term}>
                  <dt>{term}</dt>
                  <dd>{value}</dd>
                </div>
              ))}
          </dl>
        </Card>
      )}
      {account && <AnotherDevice arena={account.arena} />}
      <SignOut session={session} account={account} />
    </div>
  );
}
