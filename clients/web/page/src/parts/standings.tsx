import { useState } from "preact/hooks";

import type { Standing } from "../api/types";
import { paths } from "../router";
import { counted } from "../words";

const CROSS_TABLE_LEADERS = 12;

function pointsText(points: number) {
  const whole = Math.floor(points);
  return whole === points ? String(whole) : `${whole || ""}½`;
}

function Rating({ standing: { rating, ratingLow, ratingHigh } }: { standing: Standing }) {
  if (rating === undefined) return <>–</>;
  const bounded = ratingLow !== undefined && ratingHigh !== undefined;
  return (
    <>
      {String(Math.round(rating)).replace("-", "−")}
      {bounded && <small class="wide-only"> ±{Math.round((ratingHigh - ratingLow) / 2)}</small>}
    </>
  );
}

function StandingRow({ standing, event }: { standing: Standing; event: string }) {
  const { name, wins, draws, losses, timeouts, crashes, illegal } = standing.tally;
  const forfeits = timeouts + crashes + illegal;
  return (
    <tr>
      <td class="note">{standing.rank}</td>
      <th scope="row">
        <a href={paths.games({ event, name })}>{name}</a>
        {standing.baseline && <span class="tag">baseline</span>}
        {forfeits > 0 && <span class="tag bad">{counted(forfeits, "forfeit")}</span>}
      </th>
      <td>
        <b>{pointsText(standing.points)}</b>
      </td>
      <td class="wide-only">
        {standing.score === undefined ? "–" : `${Math.round(standing.score * 100)}%`}
      </td>
      <td>
        {wins}–{draws}–{losses}
      </td>
      <td>
        <Rating standing={standing} />
      </td>
    </tr>
  );
}

export function Standings({ standings, event }: { standings: Standing[]; event: string }) {
  return (
    <div class="card scrolls">
      <table class="standings" aria-label="Standings">
        <thead>
          <tr>
            <th aria-label="Rank">#</th>
            <th>Entry</th>
            <th>Points</th>
            <th class="wide-only">Score</th>
            <th aria-label="Wins, draws and losses">W–D–L</th>
            <th>Elo</th>
          </tr>
        </thead>
        <tbody>
          {standings.map((standing) => (
            <StandingRow key={standing.tally.name} standing={standing} event={event} />
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Pairing({ standing, against }: { standing: Standing; against: number }) {
  const games = standing.gamesAgainst[against] ?? 0;
  const points = (standing.halfPointsAgainst[against] ?? 0) / 2;
  if (!games) return <td />;
  const lead = (2 * points) / games - 1;
  return (
    <td
      class={lead > 0 ? "ahead" : "behind"}
      style={{ "--strength": `${Math.abs(lead) * 40}%` }}
      title={`${points} of ${games}`}
    >
      {pointsText(points)}
    </td>
  );
}

export function CrossTable({ standings }: { standings: Standing[] }) {
  const [whole, setWhole] = useState(false);
  const shown = whole ? standings : standings.slice(0, CROSS_TABLE_LEADERS);
  return (
    <div class="card scrolls" tabIndex={0} role="group" aria-label="Points against each entry">
      <table class="cross-table" aria-label="Cross table">
        <thead>
          <tr>
            <th>Points against</th>
            {shown.map(({ tally }, index) => (
              <th title={tally.name} aria-label={tally.name}>
                {index + 1}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map((standing, row) => (
            <tr key={standing.tally.name}>
              <th scope="row">
                <small>{row + 1}</small> {standing.tally.name}
              </th>
              {shown.map((_, column) =>
                row === column ? (
                  <td class="self" />
                ) : (
                  <Pairing standing={standing} against={column} />
                ),
              )}
            </tr>
          ))}
        </tbody>
      </table>
      {standings.length > CROSS_TABLE_LEADERS && (
        <button onClick={() => setWhole(!whole)}>
          {whole ? "Show the leaders" : `Show all ${standings.length} entries`}
        </button>
      )}
    </div>
  );
}
