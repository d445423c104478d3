// For the staff: one person's account and, for a student, their bot.
import { call } from "../api/socket";
import { Empty, Pending } from "../parts/states";
import { sentence } from "../words";
import { BotTab } from "./bot";
import { type StaffProps, useOverview } from "./class";
import { NewCodes } from "./codes";
import { Act, Card, Field, Form, TimeField, timeFrom } from "./parts";
import { issueCode } from "./roster";
import { isStudent } from "./session";
import type { Account } from "./types";
import { roleText } from "./words";

interface Props {
  account: Account;
  instructs: boolean;
}

function Particulars({ account, instructs }: Props) {
  const { arena, id } = account;
  const student = isStudent(account);
  const save = async (value: (name: string) => string) => {
    const { warnings } = await call("UpdateAccount", {
      arena,
      id,
      name: instructs ? value("name") : undefined,
      team: instructs && student && value("team") !== account.team ? value("team") : undefined,
      extensionMs: student ? timeFrom(value("extension")) : undefined,
    });
    return ["Saved", ...warnings].map(sentence).join(" ");
  };
  return (
    <Form button="Save" onSubmit={save}>
      {instructs && <Field label="Name" name="name" required defaultValue={account.name} />}
      {instructs && student && (
        <Field label="Team, if any" name="team" defaultValue={account.team} />
      )}
      {student && (
        <TimeField label="Extension, if any" name="extension" time={account.extensionMs} />
      )}
    </Form>
  );
}

function Manage({ account, instructs }: Props) {
  const { arena, id, name, dropped } = account;
  const setDropped = () => call("UpdateAccount", { arena, id, dropped: !dropped });
  const state = dropped ? "dropped" : !account.hasSignedIn && "has not signed in";
  const mayManage = !dropped && (instructs || isStudent(account));
  return (
    <Card title={name}>
      <p class="note">{[id, roleText(account), state].filter(Boolean).join(" · ")}</p>
      {mayManage && <Particulars account={account} instructs={instructs} />}
      <div class="row">
        {mayManage && <Act label="New code" work={() => issueCode(account)} />}
        {mayManage && (
          <Act
            label="Sign out everywhere"
            warning={`${name} will need a new code.`}
            work={() => call("SignOut", { arena, id })}
          />
        )}
        {instructs && (
          <Act
            label={dropped ? "Bring back" : "Drop"}
            warning={dropped ? undefined : `${name} cannot sign in, and gets no rank or grade.`}
            work={setDropped}
          />
        )}
      </div>
    </Card>
  );
}

export function StudentTab({ arena, instructs, id }: StaffProps & { id: string }) {
  const { data, error } = useOverview(arena);
  if (!data) return <Pending error={error} />;
  const isAsked = (account: Account) => account.id === id;
  const entrant = data.entrants.find(({ members }) => members.some(isAsked));
  const accounts = entrant?.members ?? [...data.staff, ...data.dropped].filter(isAsked);
  if (!accounts.length) return <Empty>Nobody here has the ID {id}.</Empty>;
  const cards = accounts.map((account) => (
    <Manage key={account.id} account={account} instructs={instructs} />
  ));
  return (
    <>
      <h2 class="subject">{entrant?.name ?? accounts[0]!.name}</h2>
      <NewCodes arena={arena.name} />
      {entrant ? (
        <BotTab arena={arena} entrant={entrant}>
          {cards}
        </BotTab>
      ) : (
        <div class="cards">{cards}</div>
      )}
    </>
  );
}
