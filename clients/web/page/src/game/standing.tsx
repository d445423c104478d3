// Where a game stands, in words. A screen reader speaks each change.
import type { GameView, ReviewedTurn } from "../api/types";
import { Problem } from "../parts/states";
import { nameOf, resultText, withStop, statusText } from "../words";
import { isTimed } from "./live_game";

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

function pauseText(game: GameView) {
  const ownTurn = game.status === "STATUS_PLAYING" && game.toMove === game.viewer;
  return ownTurn && isTimed(game) ? "It is your turn, and your clock is running" : "";
}

function lookingBackText(game: GameView, past: GameView, reviewed?: ReviewedTurn) {
  const place = `After move ${past.moves.length} of ${game.moves.length}`;
  if (!reviewed?.played) return place;
  const { played, loss, scores } = reviewed;
  if (Math.round(loss) === 0) return `${place}. Next came ${played}, which lost nothing`;
  return `${place}. Next came ${played}, which lost ${Math.round(loss)} against ${scores[0]?.move}`;
}

interface Props {
  game: GameView;
  /** The position on the table, if it is an earlier one. */
  past?: GameView;
  /** It is the end of a round, from which the person has yet to go on. */
  paused: boolean;
  reviewed?: ReviewedTurn;
  hint?: string;
  error?: Error;
}

export function Standing({ game, past, paused, reviewed, hint, error }: Props) {
  const more = paused
    ? pauseText(game)
    : past
      ? lookingBackText(game, past, reviewed)
      : detail(game);
  return (
    <section class="card standing" aria-label="State of the game">
      <div aria-live="polite" aria-atomic="true">
        <h1>{paused ? "End of the round" : headline(game)}</h1>
        <p>{(past ?? game).scene.news}</p>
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
      <Problem error={error} />
    </section>
  );
}
