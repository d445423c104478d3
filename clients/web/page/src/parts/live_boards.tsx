import { useAnswer } from "../api/hooks";
import type { GameSummary } from "../api/types";
import { paths } from "../router";
import { SceneView } from "../scene/scene";
import { SeatMark } from "../scene/seat_mark";
import { nameOf } from "../words";
import { classes } from "./classes";

/** While the next game loads, the one before stays, so that quick games do not flicker. */
function LiveBoard({ id }: { id: string }) {
  const game = useAnswer("WatchGame", { gameId: id, withScene: true }).data?.game;
  if (!game) return null;
  const names = game.seats.map((seat) => nameOf(seat.name));
  return (
    <a class="card live-board" href={paths.game(game.id)}>
      <div class="miniature" inert>
        <SceneView scene={game.scene} />
      </div>
      {names.map((name, seat) => (
        <div class={classes("live-seat", game.result?.winner === seat && "winner")}>
          <SeatMark scene={game.scene} seat={seat} />
          <span>{name}</span>
          <b>{game.scene.tallies[seat]}</b>
          {seat < names.length - 1 && <span class="spoken">against</span>}
        </div>
      ))}
    </a>
  );
}

export function LiveBoards({ games }: { games: GameSummary[] }) {
  return (
    <div class="live-boards">
      {games.map((game) => (
        <LiveBoard id={game.id} />
      ))}
    </div>
  );
}
