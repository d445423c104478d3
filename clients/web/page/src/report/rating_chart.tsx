import type { Standing } from "../api/types";

const LEFT = 220;
const RIGHT = 960;
const PITCH = 18;

/** A point for each rating, on a line that spans its interval. */
export function RatingChart({ standings }: { standings: Standing[] }) {
  const rated = standings.flatMap(({ tally: { name }, rating, ratingLow, ratingHigh }) =>
    rating === undefined ? [] : { name, rating, low: ratingLow, high: ratingHigh },
  );
  if (!rated.length) return <p>No entry has a rating.</p>;
  const values = rated.flatMap(({ rating, low, high }) => [low ?? rating, high ?? rating]);
  const [min, max] = [Math.min(...values) - 50, Math.max(...values) + 50];
  const x = (rating: number) => LEFT + ((RIGHT - LEFT) * (rating - min)) / (max - min);
  const height = PITCH * (rated.length + 2);
  const gap = [20, 50, 100, 200, 500].find((size) => (max - min) / size <= 12) ?? 1000;
  const ticks = [];
  for (let tick = Math.ceil(min / gap) * gap; tick <= max; tick += gap) ticks.push(tick);
  return (
    <figure class="card chart ratings">
      <svg viewBox={`0 0 1000 ${height}`} role="img" aria-label="Ratings">
        {ticks.map((tick) => (
          <g>
            <path class="rule" d={`M${x(tick)} ${PITCH}V${height}`} />
            <text x={x(tick)} y={12} text-anchor="middle">
              {tick}
            </text>
          </g>
        ))}
        {rated.map(({ name, rating, low, high }, row) => {
          const y = PITCH * (row + 2);
          const arm = (bound: number | undefined, edge: number) => (
            <path
              class={bound === undefined ? "trace unbounded" : "trace"}
              d={`M${x(rating)} ${y}H${x(bound ?? edge)}`}
            />
          );
          return (
            <g>
              <title>{`${name}: ${Math.round(rating)}`}</title>
              <text x={LEFT - 8} y={y + 4} text-anchor="end">
                {[...name].slice(0, 30).join("")}
              </text>
              {arm(low, min)}
              {arm(high, max)}
              <circle class="point" cx={x(rating)} cy={y} r={4} />
            </g>
          );
        })}
      </svg>
    </figure>
  );
}
