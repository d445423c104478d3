import { useEffect } from "preact/hooks";

import { useAction, useAnswer, useGameTypes } from "../api/hooks";
import type { GameType, Int64 } from "../api/types";
import { startGame, usualSetup } from "../game/start";
import { GameRow } from "../parts/game_list";
import { NameField } from "../parts/name_field";
import { Picture } from "../parts/picture";
import { ProfileCard, useProfile } from "../parts/progress";
import { Pending, Problem } from "../parts/states";
import { paths, useTitle } from "../router";
import { useStore } from "../store";
import { forgetSeat, type HeldSeat, heldSeats, holdSeat, ownName, type Setup } from "../visitor";

const MOST_SAVED_GAMES = 20;

function Featured({ type }: { type: GameType }) {
  const profile = useProfile(useStore(ownName), type)?.profile;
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

function SavedGame({ id, seat }: { id: Int64; seat: HeldSeat }) {
  const { data, error } = useAnswer("GetGame", {
    gameId: id,
    seatToken: seat.token,
    withScene: true,
  });
  const game = data?.game;
  const over = !!game?.result;
  const gone = error?.kind === "not-found" || error?.kind === "denied";
  useEffect(() => {
    if (gone) forgetSeat(id);
    else if (over) holdSeat(id, { ...seat, over });
  }, [id, seat, gone, over]);
  if (!game || over) return null;
  const names = game.seats.map((seat) => (seat.open ? "Open seat" : seat.name));
  return <GameRow game={{ ...game, names, moveCount: game.moves.length, superseded: false }} />;
}

function SavedGames() {
  const unfinished = Object.entries(useStore(heldSeats)).filter(([, seat]) => !seat.over);
  if (!unfinished.length) return null;
  return (
    <section aria-label="Saved games">
      <h2>Saved games</h2>
      <ul class="list">
        {unfinished
          .reverse()
          .slice(0, MOST_SAVED_GAMES)
          .map(([id, seat]) => (
            <SavedGame key={id} id={id} seat={seat} />
          ))}
      </ul>
    </section>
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
