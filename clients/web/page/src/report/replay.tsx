import { useMemo, useState } from "preact/hooks";

import { games } from "./data";
import { GameReplay, Select, verdict } from "./game_replay";

/** Whose games are listed. An empty opponent is anyone. */
export interface Pairing {
  entry: string;
  opponent: string;
}

export function Replay({
  entries,
  pairing,
  onChange,
}: {
  entries: string[];
  pairing: Pairing;
  onChange: (to: Pairing) => void;
}) {
  const { entry, opponent } = pairing;
  const [chosen, setChosen] = useState("");
  const listed = useMemo(() => {
    const met = (names: string[]) => !opponent || names.length === 1 || names.includes(opponent);
    return games.filter(({ names }) => names.includes(entry) && met(names));
  }, [entry, opponent]);
  const game = listed.find(({ id }) => String(id) === chosen) ?? listed[0];
  const everyone = entries.map((name): [string, string] => [name, name]);
  return (
    <div class="replay">
      <div class="card">
        <Select
          label="Entry"
          value={entry}
          choices={everyone}
          onChange={(entry) => onChange({ entry, opponent })}
        />
        <Select
          label="Opponent"
          value={opponent}
          choices={[["", "Anyone"], ...everyone]}
          onChange={(opponent) => onChange({ entry, opponent })}
        />
        <Select
          label="Game"
          value={String(game?.id)}
          choices={listed.map((game) => [
            String(game.id),
            `${game.names.join(" – ")}: ${verdict(game)} (#${game.id})`,
          ])}
          onChange={setChosen}
        />
      </div>
      {game ? <GameReplay key={game} game={game} /> : <p>These two played no game.</p>}
    </div>
  );
}
