// Where a game stands, in words. A screen reader speaks each change.
import type { GameView } from "../api/types";
import { nameOf, resultText, withStop, statusText } from "../words";

const absentSeat = (game: GameView) =>
  game.seats.find((seat, index) => seat.away && index !== game.viewer);

export function headline(game: GameView) {
  const absent = absentSeat(game);
  const names = game.seats.map((seat) => seat.name);
  if (game.result) return resultText(game.result, names, game.viewer);
  if (game.status === "STATUS_WAITING" && absent && !game.seats.some(({ open }) => open))
    return `Waiting for ${nameOf(absent.name)}`;
  if (game.status !== "STATUS_PLAYING" || game.toMove === undefined) return statusText[game.status];
  if (game.toMove === game.viewer) return "Your turn";
  return `${game.seats[game.toMove]?.role} to move`;
}

function detail(game: GameView) {
  if (game.result) return game.result.reason;
  if (game.status !== "STATUS_PLAYING") return "";
  const absent = absentSeat(game);
  if (absent) return `${nameOf(absent.name)} has dropped out. The seat is held for a minute`;
  return game.scene.typedMove ? "" : game.scene.prompt;
}

export function Standing({
  game,
  shown,
  hint,
}: {
  game: GameView;
  shown: GameView;
  hint?: string;
}) {
  const lookingBack = shown !== game;
  const more = lookingBack
    ? `After move ${shown.moves.length} of ${game.moves.length}`
    : detail(game);
  return (
    <div class="standing" aria-live="polite" aria-atomic="true">
      <h1>{headline(game)}</h1>
      <p>{shown.scene.news}</p>
      <p class="note">
        {hint ? (
          <>
            Hint: <strong>{hint}</strong>
          </>
        ) : (
          more && withStop(more)
        )}
      </p>
    </div>
  );
}
