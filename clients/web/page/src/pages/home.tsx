import { useAction, useGameTypes } from "../api/hooks";
import type { GameType } from "../api/types";
import { startGame, usualSetup } from "../game/start";
import { SavedGames } from "../parts/held_games";
import { NameField } from "../parts/name_field";
import { Picture } from "../parts/picture";
import { ProfileCard, useProfile } from "../parts/progress";
import { Pending, Problem } from "../parts/states";
import { paths, useTitle } from "../router";
import { useStore } from "../store";
import { lastGuest, ownName, type Setup } from "../visitor";

/** A new name has the guest's record, though the referee moves it only at the next game. */
function useOwnProfile(type: GameType) {
  const own = useProfile(useStore(ownName), type);
  const guest = useProfile(useStore(lastGuest), type);
  return (own && !own.known && guest?.known ? guest : own)?.profile;
}

function Featured({ type }: { type: GameType }) {
  const profile = useOwnProfile(type);
  const action = useAction();
  const starter = (change: Partial<Setup>) => ({
    disabled: action.busy,
    onClick: () => action.run(() => startGame({ ...usualSetup(type), ...change }, type)),
  });
  return (
    <div class="featured">
      <section class="card hero">
        <Picture game={type.name} />
        <div>
          <h1>{type.title}</h1>
          <p class="note">
            {type.levels > 0 &&
              "An opponent that keeps pace with you: win and it gets stronger, lose and it eases off."}
          </p>
          <button class="primary large" {...starter({})}>
            Play {type.title}
          </button>
          <div class="row">
            <button {...starter({ opponent: "friend" })}>Invite a friend</button>
            <button {...starter({ opponent: "queue" })}>Find an opponent</button>
            <a class="button" href={paths.newGame(type.name)} aria-label={`${type.title} options`}>
              Options
            </a>
          </div>
          <Problem error={action.error} />
        </div>
      </section>
      <div class="side">
        <div class="card">
          <NameField />
        </div>
        {profile && <ProfileCard profile={profile} type={type} />}
      </div>
    </div>
  );
}

function Tile({ type }: { type: GameType }) {
  const action = useAction();
  return (
    <li class="card tile">
      <Picture game={type.name} />
      <h3>{type.title}</h3>
      <div class="row">
        <button
          aria-label={`Play ${type.title}`}
          disabled={action.busy}
          onClick={() => action.run(() => startGame(usualSetup(type), type))}
        >
          Play
        </button>
        <a
          class="button quiet"
          href={paths.newGame(type.name)}
          aria-label={`${type.title} options`}
        >
          Options
        </a>
      </div>
      <Problem error={action.error} />
    </li>
  );
}

export function HomePage() {
  const [first, ...others] = useGameTypes() ?? [];
  useTitle("Play");
  if (!first) return <Pending />;
  return (
    <div class="page">
      <Featured type={first} />
      <SavedGames />
      <section>
        <h2>More games</h2>
        <ul class="tiles">
          {others.map((type) => (
            <Tile key={type.name} type={type} />
          ))}
        </ul>
      </section>
    </div>
  );
}
