// For the staff: the final tournament, and the grades that come of it.
import { call } from "../api/socket";
import { Empty, Pending } from "../parts/states";
import { paths } from "../router";
import { counted, sentence } from "../words";
import { EntrantName, type StaffProps, useOverview } from "./class";
import { hasClosed } from "./deadline";
import { Act, Card } from "./parts";
import { route } from "./routes";
import type { Arena, Entrant } from "./types";

const reports = {
  "gradebook.csv": "Gradebook",
  "feedback.zip": "Feedback pages",
  "spreadsheet.csv": "Every figure, as CSV",
  "results.json": "Results, as JSON",
};

function Progress({ arena: { final } }: { arena: Arena }) {
  switch (final?.state) {
    case "FINAL_STATE_RUNNING":
      return (
        <>
          <p role="status">
            {final.gamesPlanned
              ? `Playing: ${final.games} of ${counted(final.gamesPlanned, "game")}.`
              : "Building the entries…"}
          </p>
          <progress aria-label="Games played" value={final.games} max={final.gamesPlanned || 1} />
        </>
      );
    case "FINAL_STATE_FINISHED":
      return <p role="status">Finished, after {counted(final.games, "game")}.</p>;
    case "FINAL_STATE_FAILED":
      return <p class="problem">The final failed. {sentence(final.problem)}</p>;
    default:
      return <p>It plays each student's last accepted version, and goes on if you leave.</p>;
  }
}

function startWarning({ final }: Arena, early: boolean) {
  const warnings = [
    early &&
      "Some students may still upload. What they send later is left out until you run it again.",
    final?.published && "Students cannot see their grades until you publish them again.",
  ];
  return warnings.filter(Boolean).join(" ") || undefined;
}

function Run({ arena, instructs, entrants }: StaffProps & { entrants: Entrant[] }) {
  const { name, final } = arena;
  const early = entrants.some(({ members }) => members.some((one) => !hasClosed(arena, one)));
  const finished = final?.state === "FINAL_STATE_FINISHED";
  return (
    <Card title="The final">
      <Progress arena={arena} />
      {final?.outdated && <p class="problem">The entries or the class have changed since.</p>}
      {final?.notices.map((notice) => (
        <p class="note">{sentence(notice)}</p>
      ))}
      <div class="row">
        {final?.tournament && (
          <a class="button" href={paths.tournament(final.tournament)}>
            Standings
          </a>
        )}
        {instructs && final?.state !== "FINAL_STATE_RUNNING" && (
          <Act
            primary={!finished || final.outdated}
            label={finished ? "Run it again" : "Run the final"}
            warning={startWarning(arena, early)}
            work={() => call("StartFinal", { arena: name, early })}
          />
        )}
      </div>
    </Card>
  );
}

function Publish({ arena: { name, final }, instructs }: StaffProps) {
  const published = !!final?.published;
  return (
    <Card title="Publish">
      <p role="status">
        {published
          ? "Each student can see their own grade and feedback."
          : "Students cannot see their grades yet."}
      </p>
      {instructs && (
        <div class="row">
          <Act
            primary={!published}
            label={published ? "Withdraw the grades" : "Publish the grades"}
            work={() => call("UpdateArena", { arena: name, published: !published })}
          />
        </div>
      )}
    </Card>
  );
}

function Grades({ arena, entrants }: { arena: Arena; entrants: Entrant[] }) {
  const graded = entrants.some(({ grade }) => grade);
  const row = (entrant: Entrant) => {
    const { finalRank, grade, hasFeedback, members, name } = entrant;
    const feedback = route("feedback.html", { arena: arena.name, id: members[0]?.id });
    return (
      <tr key={entrant.pseudonym}>
        <EntrantName arena={arena} entrant={entrant} />
        <td class="end">{finalRank || "–"}</td>
        {graded && (
          <td class="end">
            <b>{grade?.points ?? "–"}</b>{" "}
            {grade && <small class="wide-only">of {grade.outOf}</small>}
            {grade?.close && <span class="note">a close call</span>}
          </td>
        )}
        <td class="end">
          {hasFeedback && (
            <a href={feedback} target="_blank" aria-label={`Read the feedback for ${name}`}>
              Read
            </a>
          )}
        </td>
      </tr>
    );
  };
  return (
    <table class="sheet">
      <thead>
        <tr>
          <th>Student or team</th>
          <th class="end">Rank</th>
          {graded && <th class="end">Grade</th>}
          <th class="end">Feedback</th>
        </tr>
      </thead>
      <tbody>{entrants.map(row)}</tbody>
    </table>
  );
}

export function FinalTab({ arena: known, instructs }: StaffProps) {
  const { data, error } = useOverview(known);
  if (!data) return <Pending error={error} />;
  const { arena, entrants } = data;
  const finished = arena.final?.state === "FINAL_STATE_FINISHED";
  return (
    <div class="columns">
      <section class="card" aria-label="Grades">
        {finished ? (
          <Grades arena={arena} entrants={entrants} />
        ) : (
          <Empty>The grades will be here once the final has been played.</Empty>
        )}
      </section>
      <div class="side leading">
        <Run {...{ arena, instructs, entrants }} />
        {finished && (
          <Card title="Download">
            <div class="row">
              {Object.entries(reports).map(([file, title]) => (
                <a class="button" href={route(file, { arena: arena.name })} download>
                  {title}
                </a>
              ))}
            </div>
          </Card>
        )}
        {finished && <Publish arena={arena} instructs={instructs} />}
      </div>
    </div>
  );
}
