import { type Answer, useAnswer, useGameTitles } from "../api/hooks";
import type { Response } from "../api/types";
import { GameRow } from "../parts/game_list";
import { LiveBoards } from "../parts/live_boards";
import { Empty, Pending } from "../parts/states";
import { paths, useTitle } from "../router";
import { fieldText } from "../words";
import { isRunning, NewestBoards, progressText, StateTag } from "./tournament";

const BOARDS = 8;
const refreshed = { repeatMs: 2000 };

interface Props {
  tournaments: Answer<Response<"ListTournaments">>;
}

function LiveGames({ tournaments }: Props) {
  const { data, error } = useAnswer(
    "ListGames",
    { status: "STATUS_PLAYING", pageSize: 50 },
    refreshed,
  );
  if (!data || !(tournaments.data ?? tournaments.error)) return <Pending error={error} />;
  // Another process may be playing it, or this one may be between two games.
  const running = tournaments.data?.tournaments.find(isRunning);
  if (!data.games.length && running) return <NewestBoards event={running.name} />;
  if (!data.games.length) {
    return (
      <Empty>
        Nobody is playing right now. <a href="/">Start a game</a> or{" "}
        <a href="/games">replay an earlier one</a>.
      </Empty>
    );
  }
  return (
    <>
      <LiveBoards games={data.games.slice(0, BOARDS)} />
      <ul class="list">
        {data.games.slice(BOARDS).map((game) => (
          <GameRow key={game.id} game={game} />
        ))}
      </ul>
    </>
  );
}

function Tournaments({ tournaments: { data, error } }: Props) {
  const titleOf = useGameTitles();
  if (!data) return <Pending error={error} />;
  if (!data.tournaments.length) {
    return (
      <Empty>
        No tournaments yet. The operator starts one with <code>arbiter tournament run FOLDER</code>.
      </Empty>
    );
  }
  return (
    <ul class="list">
      {data.tournaments.map((summary) => (
        <li key={summary.name}>
          <a href={paths.tournament(summary.name)}>
            <strong>{summary.name}</strong>
            <span class="end">
              <StateTag summary={summary} />
            </span>
            <span class="note">
              {titleOf(summary.game)} · {fieldText(summary)}
            </span>
            <span class="note end">{progressText(summary)}</span>
          </a>
        </li>
      ))}
    </ul>
  );
}

export function WatchPage() {
  const tournaments = useAnswer("ListTournaments", { pageSize: 100 }, refreshed);
  useTitle("Watch");
  return (
    <div class="page">
      <h1>Watch</h1>
      <section>
        <h2>Live games</h2>
        <LiveGames tournaments={tournaments} />
      </section>
      <section>
        <h2>Tournaments</h2>
        <Tournaments tournaments={tournaments} />
      </section>
    </div>
  );
}
