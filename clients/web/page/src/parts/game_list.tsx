import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

import { useAnswer, useGameTitles } from "../api/hooks";
import type { GameSummary, Request } from "../api/types";
import { paths } from "../router";
import { counted, dateText, nameOf, resultText, statusText } from "../words";
import { classes } from "./classes";
import { Empty, Pending } from "./states";

const PAGE_SIZE = 30;

const forfeits: Record<string, string> = {
  ENDING_TIMEOUT: "timeout",
  ENDING_ILLEGAL_MOVE: "illegal move",
  ENDING_CRASH: "crash",
};

interface RowProps {
  game: Partial<GameSummary> & Omit<GameSummary, "kinds" | "superseded" | "extra">;
  children?: ComponentChildren;
}

export function GameRow({ game, children }: RowProps) {
  const titleOf = useGameTitles();
  const forfeit = game.result && forfeits[game.result.ending];
  const uncounted = game.superseded ? "no longer counts" : game.extra && "not in the standings";
  const facts = [
    titleOf(game.game),
    game.level > 0 && `level ${game.level}`,
    counted(game.moveCount, "move"),
    game.event,
  ];
  return (
    <li class={classes(uncounted && "uncounted")}>
      <a href={paths.game(game.id)}>
        <strong>{game.names.map(nameOf).join(" – ")}</strong>
        <span class="end">
          {uncounted && <span class="tag">{uncounted}</span>}
          {forfeit && <span class="tag bad">{forfeit}</span>}
          {game.result ? resultText(game.result, game.names) : statusText[game.status]}
        </span>
        <span class="note">{facts.filter(Boolean).join(" · ")}</span>
        <span class="note end">{dateText(game.startedMs)}</span>
      </a>
      {children}
    </li>
  );
}

/** One page, which turns its "More" button into the next page. */
function Rows({ filter, pageToken }: { filter: Request<"ListGames">; pageToken?: string }) {
  const { data, error } = useAnswer("ListGames", { ...filter, pageSize: PAGE_SIZE, pageToken });
  const [more, setMore] = useState(false);
  if (!data?.games.length) {
    return (
      <li>
        {!data ? (
          <Pending error={error} />
        ) : filter.search ? (
          <Empty>No game matches this search.</Empty>
        ) : (
          <Empty>
            No games here yet. <a href="/">Play one</a>, and it will be kept.
          </Empty>
        )}
      </li>
    );
  }
  return (
    <>
      {data.games.map((game) => (
        <GameRow key={game.id} game={game} />
      ))}
      {more && <Rows filter={filter} pageToken={data.nextPageToken} />}
      {!more && data.nextPageToken && (
        <li class="more">
          <button onClick={() => setMore(true)}>Show older games</button>
        </li>
      )}
    </>
  );
}

export function GameList({ filter }: { filter: Request<"ListGames"> }) {
  return (
    <ul class="list" aria-label="Games">
      <Rows key={JSON.stringify(filter)} filter={filter} />
    </ul>
  );
}
