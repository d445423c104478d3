import { useAnswer, useGameTitles, useGameTypes } from "../api/hooks";
import type { Tournament, TournamentSummary } from "../api/types";
import { classes } from "../parts/classes";
import { Icon } from "../parts/icon";
import { LiveBoards } from "../parts/live_boards";
import { Rounds } from "../parts/rounds";
import { CrossTable, type EntryLink, Standings } from "../parts/standings";
import { DeadEnd, Pending } from "../parts/states";
import { paths, useTitle } from "../router";
import { clockText, counted, enumWord, fieldText, withStop } from "../words";
import { EntryPage } from "./entry";

const BOARDS = 4;

export const isRunning = (summary: TournamentSummary) =>
  summary.state === "TOURNAMENT_STATE_RUNNING";

export function StateTag({ summary }: { summary: TournamentSummary }) {
  const state = enumWord(summary.state, "TOURNAMENT_STATE_");
  return <span class={classes("tag", isRunning(summary) && "live")}>{state}</span>;
}

export function progressText({
  state,
  games,
  gamesPlanned,
  round,
  rounds,
  secondsLeft,
}: TournamentSummary) {
  if (state === "TOURNAMENT_STATE_FINISHED") return counted(games, "game");
  return [
    rounds > 0 && `round ${round} of ${rounds}`,
    `${games.toLocaleString("en")} of ${counted(gamesPlanned, "game")}`,
    secondsLeft !== undefined && `${clockText(secondsLeft * 1000)} to go`,
  ]
    .filter(Boolean)
    .join(" · ");
}

/** The newest games, whether or not they are over: programs can finish one in a blink. */
export function NewestBoards({ event }: { event: string }) {
  const games = useAnswer("ListGames", { event, pageSize: BOARDS }, { repeatMs: 2000 }).data?.games;
  return <LiveBoards games={games ?? []} />;
}

function toggleFullScreen() {
  void (document.fullscreenElement
    ? document.exitFullscreen()
    : document.querySelector("main")?.requestFullscreen());
}

function Overview({ tournament }: { tournament: Tournament }) {
  const titleOf = useGameTitles();
  const { summary, standings, excluded, warnings } = tournament;
  const { name } = summary;
  // Entries that play alone are compared, but have no games against each other.
  const alone = useGameTypes()?.find((type) => type.name === summary.game)?.seats.length === 1;
  const link: EntryLink = (entry, opponent = "") => ({
    href: paths.entry(name, entry, alone ? {} : { opponent }),
  });
  const absent = excluded.map((entry) => entry.name).join(", ");
  return (
    <div class="page tournament">
      <header>
        <h1>
          {summary.name} <StateTag summary={summary} />
        </h1>
        <a class="button" href={paths.games({ event: name })}>
          All games
        </a>
        {document.fullscreenEnabled && (
          <button class="wide-only" onClick={toggleFullScreen}>
            <Icon name="expand" /> Full screen
          </button>
        )}
        <p class="note">
          {titleOf(summary.game)} · {fieldText(summary)} · {progressText(summary)}
        </p>
        {isRunning(summary) && (
          <progress aria-label="Games played" value={summary.games} max={summary.gamesPlanned} />
        )}
      </header>
      <div class="tournament-body">
        <Standings standings={standings} link={link} />
        <div class="page">
          <CrossTable standings={standings} link={link} />
          {isRunning(summary) && <NewestBoards event={name} />}
        </div>
      </div>
      <Rounds tournament={tournament} link={link} />
      <div class="note">
        {absent && <p>Could not play: {absent}.</p>}
        {warnings.map((warning) => (
          <p>{withStop(warning)}</p>
        ))}
      </div>
    </div>
  );
}

export function TournamentPage({ name, query }: { name: string; query: URLSearchParams }) {
  const entry = query.get("entry");
  // The stream ends when the tournament stops, but it may be continued, or not have begun yet.
  const { data, error } = useAnswer(
    "WatchTournament",
    { name, withCrossTable: !entry },
    { repeatMs: 5000 },
  );
  useTitle(entry ? `${entry} · ${name}` : name);
  if (error) return <DeadEnd title="This tournament cannot be shown" error={error} />;
  if (!data) return <Pending />;
  if (entry) return <EntryPage tournament={data.tournament} name={entry} query={query} />;
  return <Overview tournament={data.tournament} />;
}
