import { useGameTypes } from "../api/hooks";
import { GameList } from "../parts/game_list";
import { navigate, paths, useTitle } from "../router";

export function GamesPage({ query }: { query: URLSearchParams }) {
  const types = useGameTypes();
  const [game, name, event] = ["game", "name", "event"].map((key) => query.get(key) ?? "");
  useTitle("Games");
  const search = (submitted: Event) => {
    submitted.preventDefault();
    const fields = [...new FormData(submitted.currentTarget as HTMLFormElement)];
    const filter = fields.map(([key, value]) => [key, (value as string).trim()] as const);
    navigate(paths.games(Object.fromEntries(filter.filter(([, value]) => value))));
  };
  return (
    <div class="page">
      <h1>Games</h1>
      <form class="inline-form filters" role="search" onSubmit={search}>
        <label class="field">
          <span>Game</span>
          <select name="game">
            <option value="">All</option>
            {types?.map((type) => (
              <option value={type.name} selected={type.name === game}>
                {type.title}
              </option>
            ))}
          </select>
        </label>
        <label class="field">
          <span>Player</span>
          <input name="name" defaultValue={name} />
        </label>
        <label class="field">
          <span>Tournament</span>
          <input name="event" defaultValue={event} />
        </label>
        <input type="hidden" name="match" value="parts" />
        <button>Search</button>
      </form>
      <GameList filter={{ game, name, event, search: query.get("match") === "parts" }} />
    </div>
  );
}
