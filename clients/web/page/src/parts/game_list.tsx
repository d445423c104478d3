import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";

import { useAnswer, useGameTitles } from "../api/hooks";
import type { GameSummary, Request, Response } from "../api/types";
import { useKept } from "../place";
import { paths } from "../router";
import { counted, dateText, nameOf, resultText, scoreText, statusText } from "../words";
import { classes } from "./classes";
import { Empty, Pending } from "./states";

const PAGE_SIZE = 30;

export const forfeits: Record<string, string> = {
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
  const { result } = game;
  const forfeit = result && forfeits[result.ending];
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
        <strong>
          {game.names.map((name, seat) => (
            <>
              {seat > 0 && " – "}
              {nameOf(name)}
              {forfeit && result.loser === seat && (
                <>
                  {" "}
                  <span class="tag bad">{forfeit}</span>
                </>
              )}
            </>
          ))}
        </strong>
        <span class="end">
          {uncounted && <span class="tag">{uncounted}</span>}
          {result
            ? `${resultText(result, game.names)} ${scoreText(result)}`
            : statusText[game.status]}
        </span>
        <span class="note">{facts.filter(Boolean).join(" · ")}</span>
        <span class="note end">{dateText(game.startedMs)}</span>
      </a>
      {children}
    </li>
  );
}

type Filter = Request<"ListGames">;

/** The games so far. Back finds them as they were, so that newer games move no row. */
function useGames(filter: Filter) {
  const key = JSON.stringify(filter);
  const [pages, setPages] = useKept<Response<"ListGames">[]>(`pages ${key}`, []);
  const [wanted, setWanted] = useKept(`wanted ${key}`, PAGE_SIZE);
  const games = pages.flatMap((page) => page.games);
  const pageToken = pages.at(-1)?.nextPageToken;
  // A page may be short, and still have a next one.
  const loading = games.length < wanted && pageToken !== "";
  const request = { ...filter, pageSize: wanted - games.length, pageToken };
  const { data, error } = useAnswer("ListGames", loading ? request : undefined);
  useEffect(() => data && setPages((known) => [...known, data]), [data, setPages]);
  const more = !loading && pageToken ? () => setWanted(wanted + PAGE_SIZE) : undefined;
  return { games, loading, error, more };
}

function NoGames({ filter }: { filter: Filter }) {
  if (filter.search) return <Empty>No game matches this search.</Empty>;
  if (filter.outcome || filter.opponent) return <Empty>There is no such game.</Empty>;
  return (
    <Empty>
      No games here yet. <a href="/">Play one</a>, and it will be kept.
    </Empty>
  );
}

function Rows({ filter }: { filter: Filter }) {
  const { games, loading, error, more } = useGames(filter);
  return (
    <ul class="list" aria-label="Games">
      {games.map((game) => (
        <GameRow key={game.id} game={game} />
      ))}
      {(loading || !games.length) && (
        <li>{loading ? <Pending error={error} /> : <NoGames filter={filter} />}</li>
      )}
      {more && (
        <li class="more">
          <button onClick={more}>Show older games</button>
        </li>
      )}
    </ul>
  );
}

export const GameList = ({ filter }: { filter: Filter }) => (
  <Rows key={JSON.stringify(filter)} filter={filter} />
);
