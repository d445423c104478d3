// The referee's analysis of a finished game.
import { useEffect, useState } from "preact/hooks";

import { useAction } from "../api/hooks";
import { stream } from "../api/socket";
import type { GameView, GameType, Int64, MoveRecord, ReviewedTurn } from "../api/types";
import { Problem } from "../parts/states";
import type { Controls } from "../scene/controls";
import { SeatMark } from "../scene/seat_mark";
import { useStore } from "../store";
import { ownName } from "../visitor";
import { counted, signed } from "../words";
import { ScoreGraph } from "./score_graph";
import { startGame } from "./start";
import type { Stepping } from "./stepping";

const MOST_MISTAKES = 3;
const LEAST_LOSS = 0.25; // in some games a win is worth 1

export function useReview(gameId: Int64, seatToken: string | undefined) {
  const [turns, setTurns] = useState<ReviewedTurn[]>([]);
  const [control] = useState(() => new AbortController());
  const { busy, error, run } = useAction();
  useEffect(() => () => control.abort(), [control]);
  const add = (turn: ReviewedTurn) => {
    if (turn.scores.length)
      setTurns((known) => [...known, turn].sort((a, b) => a.moveCount - b.moveCount));
  };
  const start = () => {
    setTurns([]);
    run(() => stream("ReviewGame", { gameId, seatToken }, add, control.signal));
  };
  return { turns, busy, error, start };
}

/** What the review has to draw on the position after this many moves. */
export function reviewMarks(turns: ReviewedTurn[], moveCount: number): Controls {
  const turn = turns.find((turn) => turn.moveCount === moveCount);
  if (!turn) return {};
  return {
    suggested: turn.loss > 0 ? turn.scores[0]?.move : turn.played,
    played: turn.played,
    notes: new Map(turn.scores.map(({ move, score }) => [move, signed(score)])),
  };
}

/** The player's name, or the seat's where that would not tell the sides apart. */
function sideName({ seats }: GameView, seat: number) {
  const { name, role } = seats[seat]!;
  return name && seats.filter((other) => other.name === name).length === 1 ? name : role;
}

const shownLoss = (loss: number) => (loss < 1 ? Math.round(10 * loss) / 10 : Math.round(loss));

/** The viewer's own, if they played. */
function worstMistakes(turns: ReviewedTurn[], { viewer, moves }: GameView) {
  return turns
    .filter((turn) => moves[turn.moveCount]?.source !== "MOVE_SOURCE_OPENING")
    .filter((turn) => turn.loss >= LEAST_LOSS && (viewer ?? turn.seat) === turn.seat)
    .sort((a, b) => b.loss - a.loss)
    .slice(0, MOST_MISTAKES);
}

interface Props {
  game: GameView;
  type: GameType;
  /** With their reports. */
  moves: MoveRecord[];
  review: ReturnType<typeof useReview>;
  stepping: Stepping;
}

export function Review({ game, type, moves, review, stepping }: Props) {
  const retry = useAction();
  const name = useStore(ownName);
  // Their order changes until the analysis is done.
  const mistakes = review.busy ? [] : worstMistakes(review.turns, game);
  const shown = review.turns.find((turn) => turn.moveCount === stepping.step);
  const tryAgain = ({ seat: mover, moveCount }: ReviewedTurn) => {
    const named = game.seats.findIndex((seat) => seat.name === name);
    const seat = game.viewer ?? (named < 0 ? mover : named);
    const opening = game.moves.slice(0, moveCount).map((move) => move.text);
    const opponent = { player: "hard" };
    retry.run(() =>
      startGame({ game: type.name, options: game.options, seat, opening, opponent }, type),
    );
  };
  if (!review.busy && (review.error || !review.turns.length)) {
    return (
      <>
        <button onClick={review.start}>Review the game</button>
        <Problem error={review.error} />
      </>
    );
  }
  return (
    <section class="card review" aria-label="Review" aria-busy={review.busy}>
      <ScoreGraph
        game={game}
        moves={moves}
        unit={type.unit}
        turns={review.turns}
        marked={mistakes}
        stepping={stepping}
      />
      <h2>
        {review.busy ? "Analysing…" : mistakes.length ? "Worst mistakes" : "No mistakes found"}
      </h2>
      <ol>
        {mistakes.map((turn) => (
          <li key={turn.moveCount}>
            <button
              class="quiet"
              aria-current={turn === shown ? "step" : undefined}
              onClick={() => stepping.goTo(turn.moveCount)}
            >
              <SeatMark scene={game.scene} seat={turn.seat} />
              <span>
                {turn.moveCount + 1}. {sideName(game, turn.seat)}’s <b>{turn.played}</b> lost{" "}
                {counted(shownLoss(turn.loss), type.unit.replace(/s$/, ""), type.unit)}. Better was{" "}
                <b>{turn.scores[0]?.move}</b>.
              </span>
            </button>
          </li>
        ))}
      </ol>
      <button
        class="primary"
        disabled={retry.busy || !shown?.moveCount}
        onClick={() => tryAgain(shown!)}
      >
        Try that position again
      </button>
      <Problem error={retry.error} />
    </section>
  );
}
