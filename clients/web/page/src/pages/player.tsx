import { useGameTypes } from "../api/hooks";
import type { GameType } from "../api/types";
import { GameList } from "../parts/game_list";
import { ProfileCard, useProfile } from "../parts/progress";
import { useTitle } from "../router";

function GameRecord({ name, type }: { name: string; type: GameType }) {
  const answer = useProfile(name, type);
  if (!answer?.known) return null;
  return (
    <div>
      <h2>{type.title}</h2>
      <ProfileCard profile={answer.profile} type={type} />
    </div>
  );
}

export function PlayerPage({ name }: { name: string }) {
  const types = useGameTypes();
  useTitle(name);
  return (
    <div class="page">
      <h1>{name}</h1>
      <div class="records">
        {types?.map((type) => (
          <GameRecord key={type.name} name={name} type={type} />
        ))}
      </div>
      <section>
        <h2>Games</h2>
        <GameList filter={{ name }} />
      </section>
    </div>
  );
}
