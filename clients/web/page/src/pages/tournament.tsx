import { useAnswer, useGameTitles } from "../api/hooks";
import type { TournamentSummary } from "../api/types";
import { classes } from "../parts/classes";
import { Icon } from "../parts/icon";
import { LiveBoards } from "../parts/live_boards";
import { CrossTable, Standings } from "../parts/standings";
import { DeadEnd, Pending } from "../parts/states";
import { paths, useTitle } from "../router";
import { clockText, counted, enumWord, fieldText, withStop } from "../words";

const BOARDS = 4;

const isRunning = (summary: TournamentSummary) => summary.state === "TOURNAMENT_STATE_RUNNING";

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
function Boards({ event }: { event: string }) {
  const games = useAnswer("ListGames", { event, pageSize: BOARDS }, { repeatMs: 2000 }).data?.games;
  return <LiveBoards games={games ?? []} />;
}

function toggleFullScreen() {
  void (document.fullscreenElement
    ? document.exitFullscreen()
    : document.querySelector("main")?.requestFullscreen());
}

export function TournamentPage({ name }: { name: string }) {
  // The stream ends when the tournament stops, but it may be continued, or not have begun yet.
  const { data, error } = useAnswer(
    "WatchTournament",
    { name, withCrossTable: true },
    { repeatMs: 5000 },
  );
  const titleOf = useGameTitles();
  useTitle(name);
  if (error) return <DeadEnd title="This tournament cannot be shown" error={error} />;
  if (!data) return <Pending />;

  const { summary, standings, excluded, warnings } = data.tournament;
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
        <Standings
          standings={standings}
          link={(entry) => ({ href: paths.games({ event: name, name: entry }) })}
        />
        <div class="page">
          <CrossTable standings={standings} />
          {isRunning(summary) && <Boards event={name} />}
        </div>
      </div>
      <div class="note">
        {absent && <p>Could not play: {absent}.</p>}
        {warnings.map((warning) => (
          <p>{withStop(warning)}</p>
        ))}
      </div>
    </div>
  );
}
