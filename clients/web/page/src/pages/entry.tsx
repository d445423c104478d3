// One entry of a tournament: its record, and its games.
import type { EntryOutcome, Standing, Tournament } from "../api/types";
import { GameList } from "../parts/game_list";
import { faultCount, faultsText, ratingText } from "../parts/standings";
import { DeadEnd } from "../parts/states";
import { paths } from "../router";
import { capitalized, pointsText } from "../words";

const outcomes = new Map<string, EntryOutcome>([
  ["wins", "ENTRY_OUTCOME_WIN"],
  ["draws", "ENTRY_OUTCOME_DRAW"],
  ["losses", "ENTRY_OUTCOME_LOSS"],
  ["faults", "ENTRY_OUTCOME_FAULT"],
]);

function EntryRecord({ standing, entries }: { standing: Standing; entries: number }) {
  const { rank, points, tally } = standing;
  const figures = {
    Rank: `${rank} of ${entries}`,
    Points: pointsText(points),
    Elo: ratingText(standing),
    Wins: tally.wins,
    Draws: tally.draws,
    Losses: tally.losses,
    Faults: faultCount(standing),
  };
  return (
    <section class="card" aria-label="Record">
      <dl class="figures entry-figures">
        {Object.entries(figures).map(([label, value]) => (
          <div>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {faultCount(standing) > 0 && <p class="note">{capitalized(faultsText(standing))}.</p>}
    </section>
  );
}

interface Props {
  tournament: Tournament;
  name: string;
  query: URLSearchParams;
}

export function EntryPage({ tournament: { summary, standings }, name, query }: Props) {
  const standing = standings.find(({ tally }) => tally.name === name);
  if (!standing) return <DeadEnd title={`${name} has no standing in ${summary.name}`} />;
  const event = summary.name;
  const [opponent = "", shown = ""] = ["opponent", "show"].map((key) => query.get(key) ?? "");
  const filterLink = (show: string) => (
    <a
      class="button"
      href={paths.entry(event, name, { opponent, show })}
      aria-current={show === shown ? "page" : undefined}
    >
      {capitalized(show || "all")}
    </a>
  );
  return (
    <div class="page">
      <header>
        <h1>{name}</h1>
        <a href={paths.tournament(event)}>Standings of {event}</a>
      </header>
      <EntryRecord standing={standing} entries={standings.length} />
      <section class="side">
        <h2>
          Games
          {opponent && " against "}
          {opponent && <a href={paths.entry(event, opponent)}>{opponent}</a>}
        </h2>
        <nav class="row" aria-label="Which games">
          {["", ...outcomes.keys()].map(filterLink)}
          {opponent && (
            <a class="button" href={paths.entry(event, name, { show: shown })}>
              Against anyone
            </a>
          )}
        </nav>
        <GameList filter={{ event, name, opponent, outcome: outcomes.get(shown) }} />
      </section>
    </div>
  );
}
