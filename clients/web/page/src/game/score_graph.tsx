import type { GameView, ReviewedTurn } from "../api/types";
import { signed } from "../words";
import type { Stepping } from "./stepping";

const WIDTH = 300;
const HEIGHT = 110;
const MARGIN = 6;

/** What the first seat can expect with best play from both sides. */
const lead = (turn: ReviewedTurn) => (turn.seat === 0 ? 1 : -1) * turn.scores[0]!.score;

interface Props {
  game: GameView;
  turns: ReviewedTurn[];
  marked: ReviewedTurn[];
  stepping: Stepping;
}

export function ScoreGraph({ game, turns, marked, stepping }: Props) {
  const reach = Math.max(10, ...turns.map((turn) => Math.abs(lead(turn))));
  const x = (moveCount: number) => (WIDTH * moveCount) / game.moves.length;
  const y = (score: number) => HEIGHT / 2 - ((HEIGHT / 2 - MARGIN) * score) / reach;
  const points = turns.map((turn) => `${x(turn.moveCount)} ${y(lead(turn))}`).join("L");
  const [from = 0, to = 0] = [turns[0]?.moveCount, turns.at(-1)?.moveCount];
  const shown = turns.find((turn) => turn.moveCount === stepping.step);
  const caption = `${game.seats[0]?.role}’s expected lead`;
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
        <path class="cursor" d={`M${x(stepping.step)} 0V${HEIGHT}`} />
        {marked.map((turn) => (
          <circle class="mistake" cx={x(turn.moveCount)} cy={y(lead(turn))} r="4" />
        ))}
      </svg>
      <figcaption>
        {caption}
        {shown && `: ${signed(lead(shown))}`}
      </figcaption>
    </figure>
  );
}
