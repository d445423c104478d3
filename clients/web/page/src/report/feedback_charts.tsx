// The feedback page's two pictures: scores against baselines, and the use of time.
import { counted, durationText } from "../words";
import type { BaselineResult, TimeUse } from "./feedback_data";

const width = (share: number) => `${100 * share}%`;
const percent = (share: number) => `${Math.floor(1000 * share + 1e-6) / 10}%`;

export function BaselineBar({ result }: { result: BaselineResult }) {
  const { name, games, extra_games, score, low, high, thresholds } = result;
  return (
    <li>
      <p>
        <b>{percent(score)}</b> against {name}{" "}
        <small>
          in {counted(games, "game")}
          {extra_games > 0 && `, ${extra_games} of them extra`}
        </small>
      </p>
      <div
        class="scale"
        role="img"
        aria-label={`95% interval: ${Math.round(100 * low)} to ${Math.round(100 * high)}`}
      >
        <span class="range" style={{ left: width(low), width: width(high - low) }} />
        {thresholds.map((threshold) => (
          <span class="threshold" style={{ left: width(threshold) }}>
            <small>{percent(threshold)}</small>
          </span>
        ))}
        <span class="dot" style={{ left: width(score) }} />
      </div>
    </li>
  );
}

const timeText = (microseconds: number) =>
  microseconds < 9950 ? `${(microseconds / 1000).toFixed(2)} ms` : durationText(microseconds);

function TimeChart({ by_move }: TimeUse) {
  const top = Math.max(1, ...by_move.map(({ longest }) => longest));
  return (
    <figure class="chart">
      <div class="time-bars" role="img" aria-label="Time for each move of a game">
        {by_move.map(({ mean, longest }, move) => (
          <span
            style={{ height: width(longest / top) }}
            title={`Move ${move + 1}: ${timeText(mean)} on average, ${timeText(longest)} at most`}
          >
            <span style={{ height: width(mean / Math.max(longest, 1)) }} />
          </span>
        ))}
      </div>
      <figcaption>
        Your moves 1 to {by_move.length} of a game: the mean (dark) and the longest (pale)
      </figcaption>
    </figure>
  );
}

export function TimeCard({ time }: { time: TimeUse }) {
  const { moves, games, bank, increment, move_limit, at_deadline } = time;
  if (moves.count === 0) return <p class="card">It made no move.</p>;
  const figure = (title: string, value: number, allowed = "") => (
    <div>
      <dt>{title}</dt>
      <dd>
        {timeText(value)} {allowed && <small>of {allowed}</small>}
      </dd>
    </div>
  );
  const clock = durationText(bank) + (increment ? ` + ${durationText(increment)} a move` : "");
  return (
    <div class="card">
      <dl class="figures">
        {figure("Mean move", moves.mean)}
        {figure("Longest move", moves.longest, move_limit ? durationText(move_limit) : "")}
        {figure("Longest game", games.longest, bank ? clock : "")}
      </dl>
      <TimeChart {...time} />
      {at_deadline > 0 && (
        <p class="note">
          For {counted(at_deadline, "move")} the time ran out, and its best so far was played.
        </p>
      )}
    </div>
  );
}
