import type { JSX } from "preact";

import type { Standing } from "../api/types";
import { useKept } from "../place";
import { counted, elo, pointsText } from "../words";

const CROSS_TABLE_LEADERS = 12;

/** Where an entry's name leads or, given an opponent, its points against that one. */
export type EntryLink = (entry: string, opponent?: string) => JSX.AnchorHTMLAttributes;

export const faultCount = ({ tally }: Standing) => tally.timeouts + tally.crashes + tally.illegal;

export const faultsText = ({ tally }: Standing) =>
  `timeouts: ${tally.timeouts}, crashes: ${tally.crashes}, illegal moves: ${tally.illegal}`;

const percent = (share: number) => Math.round(share * 100);

export const ratingText = ({ rating }: Standing) => elo(rating, "–");

function Rating({ standing }: { standing: Standing }) {
  const { rating, ratingLow, ratingHigh } = standing;
  return (
    <td>
      {ratingText(standing)}
      {rating !== undefined && (
        <small class="interval">
          {elo(ratingLow, "−∞")} to {elo(ratingHigh, "∞")}
        </small>
      )}
    </td>
  );
}

function ScoreAgainst({ standing, baseline }: { standing: Standing; baseline: string }) {
  const against = standing.baselineScores.find((score) => score.baseline === baseline);
  if (!against) return <td class="wide-only">–</td>;
  return (
    <td class="wide-only">
      {percent(against.score)}%
      <small class="interval">
        {percent(against.low)} to {percent(against.high)}
      </small>
    </td>
  );
}

interface Props {
  standings: Standing[];
  link: EntryLink;
}

export function Standings({ standings, link }: Props) {
  const scores = standings.flatMap((standing) => standing.baselineScores);
  const baselines = [...new Set(scores.map((score) => score.baseline))].sort();
  const row = (standing: Standing) => {
    const { name, wins, draws, losses } = standing.tally;
    const forfeits = faultCount(standing);
    return (
      <tr key={name}>
        <td class="note">
          {standing.rank}
          <small class="interval">
            {standing.bestRank} to {standing.worstRank}
          </small>
        </td>
        <th scope="row">
          <a {...link(name)}>{name}</a>
          {standing.baseline && <span class="tag">baseline</span>}
          {forfeits > 0 && (
            <span class="tag bad" title={faultsText(standing)}>
              {counted(forfeits, "forfeit")}
            </span>
          )}
        </th>
        <td>
          <b>{pointsText(standing.points)}</b>
        </td>
        <td class="wide-only">
          {standing.score === undefined ? "–" : `${percent(standing.score)}%`}
        </td>
        <td>
          {wins}–{draws}–{losses}
        </td>
        <Rating standing={standing} />
        {baselines.map((baseline) => (
          <ScoreAgainst standing={standing} baseline={baseline} />
        ))}
      </tr>
    );
  };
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
            {baselines.map((baseline) => (
              <th class="wide-only">vs {baseline}</th>
            ))}
          </tr>
        </thead>
        <tbody>{standings.map(row)}</tbody>
      </table>
      <p class="note">The range under a figure is its 95% interval.</p>
    </div>
  );
}

interface PairingProps {
  standing: Standing;
  against: number;
  link: JSX.AnchorHTMLAttributes;
}

function Pairing({ standing, against, link }: PairingProps) {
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
      <a {...link}>{pointsText(points)}</a>
    </td>
  );
}

export function CrossTable({ standings, link }: Props) {
  const [whole, setWhole] = useKept("whole cross table", false);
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
              {shown.map((other, column) =>
                row === column ? (
                  <td class="self" />
                ) : (
                  <Pairing
                    standing={standing}
                    against={column}
                    link={link(standing.tally.name, other.tally.name)}
                  />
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
