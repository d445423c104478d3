import type { GameView, MoveRecord, ReviewedTurn } from "../api/types";
import { nameOf, signedFigure, signed } from "../words";
import type { Stepping } from "./stepping";

const WIDTH = 300;
const HEIGHT = 110;
const MARGIN = 6;
const LEAST_REACH = 10;
const MOST_SHARED_REACH = 64;

const forFirstSeat = (seat: number, score: number) => (seat === 0 ? score : -score);

/** What the first seat can expect with best play from both sides. */
const lead = (turn: ReviewedTurn) => forFirstSeat(turn.seat, turn.scores[0]!.score);

/** The scores that one seat reported, as leads of the first seat. */
function ownScores(moves: MoveRecord[], seat: number) {
  const points = moves.flatMap(({ seat: mover, report }, moveCount) =>
    mover === seat && report?.score !== undefined
      ? [{ moveCount, lead: forFirstSeat(seat, report.score) }]
      : [],
  );
  // A search gives a won game a huge score, so the largest fifth of the values set no scale.
  const sizes = points.map((point) => Math.abs(point.lead)).sort((a, b) => a - b);
  return { seat, points, size: sizes[Math.floor(((sizes.length - 1) * 4) / 5)] ?? 0 };
}

export const hasOwnScores = (moves: MoveRecord[]) =>
  moves.some(({ report }) => report?.score !== undefined);

interface Props {
  game: GameView;
  /** With their reports. */
  moves: MoveRecord[];
  turns?: ReviewedTurn[];
  marked?: ReviewedTurn[];
  unit: string;
  stepping: Stepping;
}

export function ScoreGraph({ game, moves, turns = [], marked = [], unit, stepping }: Props) {
  const players = game.seats
    .map((_, seat) => ownScores(moves, seat))
    .filter((s) => s.points.length);
  const analysed = Math.max(LEAST_REACH, ...turns.map((turn) => Math.abs(lead(turn))));
  const fits = (size: number) => size <= Math.max(2 * analysed, MOST_SHARED_REACH);
  const reach = Math.max(analysed, ...players.map(({ size }) => size).filter(fits));
  const x = (moveCount: number) => (WIDTH * moveCount) / game.moves.length;
  const y = (score: number, top = reach) =>
    HEIGHT / 2 - (HEIGHT / 2 - MARGIN) * Math.max(-1, Math.min(score / top, 1));
  const points = turns.map((turn) => `${x(turn.moveCount)} ${y(lead(turn))}`).join("L");
  const [from = 0, to = 0] = [turns[0]?.moveCount, turns.at(-1)?.moveCount];
  const shown = turns.find((turn) => turn.moveCount === stepping.step);
  const caption = `${game.seats[0]?.role}’s expected lead in ${unit}`;
  const jump = (event: MouseEvent) => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    stepping.goTo(Math.round(((event.clientX - box.left) / box.width) * game.moves.length));
  };
  return (
    <figure class="chart score-graph">
      <svg
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label={`${caption}, move by move`}
        onClick={jump}
      >
        <path class="rule" d={`M0 ${y(0)}H${WIDTH}`} />
        <text y="10">{signed(reach)}</text>
        <text y={HEIGHT - 2}>{signed(-reach)}</text>
        {points && <path class="area" d={`M${x(from)} ${y(0)}L${points}L${x(to)} ${y(0)}Z`} />}
        {points && <path class="trace" d={`M${points}`} />}
        {players.map(({ seat, points, size }) => (
          <polyline
            class={`own seat-${seat}`}
            points={points
              .map((point) => `${x(point.moveCount)},${y(point.lead, fits(size) ? reach : size)}`)
              .join(" ")}
          />
        ))}
        <path class="cursor" d={`M${x(stepping.step)} 0V${HEIGHT}`} />
        {marked.map((turn) => (
          <circle class="mistake" cx={x(turn.moveCount)} cy={y(lead(turn))} r="4" />
        ))}
      </svg>
      <figcaption>
        {caption}
        {shown && `: ${signed(lead(shown))}`}
        {players.length > 0 && (
          <ul class="legend">
            {points && <li>by the review</li>}
            {players.map(({ seat, size }) => (
              <li class={`own seat-${seat}`}>
                by {nameOf(game.seats[seat]?.name)}
                {!fits(size) && `, on its own scale of ${signedFigure(Math.round(size))}`}
              </li>
            ))}
          </ul>
        )}
      </figcaption>
    </figure>
  );
}
