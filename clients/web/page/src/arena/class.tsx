// For the staff: who has not submitted, and who is failing.
import { useAnswer } from "../api/hooks";
import { Empty, Pending } from "../parts/states";
import { useKept } from "../place";
import { paths } from "../router";
import { dateText } from "../words";
import { NewCodes } from "./codes";
import { Card, polled, Rating } from "./parts";
import { AddPerson, DeadlineForm, People, Roster } from "./roster";
import { route } from "./routes";
import type { Arena, Entrant, EntrantStatus } from "./types";

export interface StaffProps {
  arena: Arena;
  /** The viewer is an instructor or the operator, and no assistant. */
  instructs: boolean;
}

export const useOverview = ({ name }: Arena) => useAnswer("GetOverview", { arena: name }, polled);

const groups = ["Everyone", "Not submitted", "Failing", "Playing"] as const;
type Group = (typeof groups)[number];

const statuses: Record<EntrantStatus, { word: string; group?: Group }> = {
  ENTRANT_STATUS_UNSPECIFIED: { word: "unknown" },
  ENTRANT_STATUS_NOT_SUBMITTED: { word: "not submitted", group: "Not submitted" },
  ENTRANT_STATUS_PENDING: { word: "being checked" },
  ENTRANT_STATUS_REFUSED: { word: "refused", group: "Failing" },
  ENTRANT_STATUS_LATEST_REFUSED: { word: "latest refused", group: "Failing" },
  ENTRANT_STATUS_FORFEITING: { word: "forfeiting", group: "Failing" },
  ENTRANT_STATUS_PLAYING: { word: "playing", group: "Playing" },
};

const tagClasses: Partial<Record<Group, string>> = { Failing: "tag bad", Playing: "tag good" };

export function EntrantName({ arena, entrant }: { arena: Arena; entrant: Entrant }) {
  const { name, members, pseudonym } = entrant;
  const ids = members.map(({ id }) => id);
  return (
    <th scope="row">
      <a href={paths.student(arena.name, ids[0] ?? "")}>{name}</a>
      <span class="note">
        {ids.join(", ")} <span class="wide-only">· {pseudonym}</span>
      </span>
    </th>
  );
}

function EntrantRow({ arena, entrant }: { arena: Arena; entrant: Entrant }) {
  const { status, latest, playing, members, rank } = entrant;
  const { word, group = "Everyone" } = statuses[status];
  const unseen = !members.some(({ hasSignedIn }) => hasSignedIn);
  const extended = members.find(({ deadlineMs }) => deadlineMs !== arena.deadlineMs);
  return (
    <tr>
      <EntrantName arena={arena} entrant={entrant} />
      <td class="status">
        <span class={tagClasses[group] ?? "tag"}>{word}</span>
        <span class="note reason" title={latest?.problem}>
          {latest ? latest.problem : unseen && "Has not signed in"}
        </span>
        {extended && <span class="note">Extended to {dateText(extended.deadlineMs)}</span>}
      </td>
      <td class="note wide-only when">{latest && dateText(latest.receivedMs)}</td>
      <td class="end rating wide-only">{playing && <Rating rating={playing.rating} />}</td>
      <td class="end">{rank || ""}</td>
    </tr>
  );
}

const matches = ({ name, pseudonym, members }: Entrant, search: string) =>
  [name, pseudonym, ...members.flatMap(({ id, name }) => [id, name])].some((text) =>
    text.toLowerCase().includes(search.trim().toLowerCase()),
  );

function Entrants({ arena, entrants }: { arena: Arena; entrants: Entrant[] }) {
  const [group, setGroup] = useKept<Group>("group", "Everyone");
  const [search, setSearch] = useKept("search", "");
  const inGroup = (name: Group) =>
    entrants.filter(({ status }) => name === "Everyone" || statuses[status].group === name);
  const shown = inGroup(group).filter((entrant) => matches(entrant, search));
  return (
    <section class="card" aria-label="Students">
      <div class="row spread">
        <fieldset class="choices" aria-label="Show">
          {groups.map((name) => (
            <label key={name}>
              <input
                type="radio"
                name="group"
                checked={name === group}
                onChange={() => setGroup(name)}
              />
              {name} <b>{inGroup(name).length}</b>
            </label>
          ))}
        </fieldset>
        <div class="field search">
          <input
            type="search"
            aria-label="Find a student"
            placeholder="Find a student"
            value={search}
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
        </div>
      </div>
      {shown.length ? (
        <table class="sheet">
          <thead>
            <tr>
              <th>Student or team</th>
              <th>Status</th>
              <th class="wide-only">Last upload</th>
              <th class="end wide-only">Rating</th>
              <th class="end">Rank</th>
            </tr>
          </thead>
          <tbody>
            {shown.map((entrant) => (
              <EntrantRow key={entrant.pseudonym} arena={arena} entrant={entrant} />
            ))}
          </tbody>
        </table>
      ) : (
        <Empty>{entrants.length ? "Nobody." : "No students yet. Load a roster to begin."}</Empty>
      )}
    </section>
  );
}

export function ClassTab({ arena, instructs }: StaffProps) {
  const { data, error } = useOverview(arena);
  if (!data) return <Pending error={error} />;
  const { entrants, staff, dropped } = data;
  const code = (all?: string) => route("versions.zip", { arena: arena.name, all });
  return (
    <div class="columns">
      <div class="side">
        <NewCodes arena={arena.name} />
        <Entrants arena={arena} entrants={entrants} />
      </div>
      <div class="side">
        {instructs && <Roster arena={arena} entrants={entrants} />}
        {instructs && <DeadlineForm arena={arena} />}
        {entrants.some(({ latest }) => latest) && (
          <Card title="Download the code">
            <div class="row">
              <a class="button" href={code()} download>
                Current versions
              </a>
              <a class="button" href={code("yes")} download>
                All versions
              </a>
            </div>
          </Card>
        )}
        {instructs && <AddPerson arena={arena} />}
        <People title="Staff" accounts={staff} />
        <People title="Dropped" accounts={dropped} />
      </div>
    </div>
  );
}
