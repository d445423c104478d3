// It is the same for everyone, names no student, and so is safe on a projector.
import { useAnswer } from "../api/hooks";
import { classes } from "../parts/classes";
import { Empty, Pending } from "../parts/states";
import { counted } from "../words";
import { polled, Rating } from "./parts";
import type { ArenaRating, Leaderboard as Board, LeaderboardRow } from "./types";

// A newcomer's interval is very wide, and would squeeze all the others together.
const MARGIN_ELO = 150;

export const useLeaderboard = (arena: string) => useAnswer("GetLeaderboard", { arena }, polled);

/** Where a rating is drawn, in percent from the left. */
type Scale = (rating: number) => number;

const ratingsOf = (rows: LeaderboardRow[]) => rows.flatMap(({ rating }) => rating?.rating ?? []);

function scaleOf(rows: LeaderboardRow[]): Scale {
  const ratings = ratingsOf(rows);
  const [min, max] = [Math.min(...ratings) - MARGIN_ELO, Math.max(...ratings) + MARGIN_ELO];
  return (rating) => 100 * Math.min(Math.max((rating - min) / (max - min), 0), 1);
}

function Interval({ rating, at }: { rating?: ArenaRating; at: Scale }) {
  if (rating?.rating === undefined) return null;
  const [low, high] = [at(rating.low ?? -Infinity), at(rating.high ?? Infinity)];
  return (
    <>
      <span class="range" style={{ left: `${low}%`, width: `${high - low}%` }} />
      <span class="point" style={{ left: `${at(rating.rating)}%` }} />
    </>
  );
}

function activityText({ idle, pending, games }: Board) {
  const waiting = pending > 0 ? ` ${counted(pending, "upload")} to check.` : "";
  return `${idle ? "Up to date after" : "Playing now, after"} ${counted(games, "game")}.${waiting}`;
}

/** `own` is the viewer's pseudonym. */
export function Leaderboard({ arena, own }: { arena: string; own?: string }) {
  const { data, error } = useLeaderboard(arena);
  if (!data) return <Pending error={error} />;
  const { rows } = data.leaderboard;
  const at = scaleOf(rows);
  const landmarks = ratingsOf(rows.filter(({ baseline }) => baseline)).map((rating) => (
    <span class="landmark" style={{ left: `${at(rating)}%` }} />
  ));
  const row = ({ rank, name, baseline, version, rating, provisional }: LeaderboardRow) => (
    <tr
      key={name}
      class={classes(
        baseline && "baseline",
        name === own && "own",
        provisional && !baseline && "provisional",
      )}
    >
      <td class="rank">{rank || "–"}</td>
      <th scope="row">
        {name} {name === own && <span class="tag live">you</span>}{" "}
        {baseline && <span class="tag">baseline</span>}
      </th>
      <td class="end rating">
        <Rating rating={rating} />
      </td>
      <td class="plot" aria-hidden="true">
        {landmarks}
        <Interval rating={rating} at={at} />
      </td>
      <td class="end wide-only">{rating?.games ?? 0}</td>
      <td class="end wide-only">{version || ""}</td>
    </tr>
  );
  return (
    <section class="card" aria-label="Leaderboard">
      {rows.length ? (
        <table class="sheet leaderboard">
          <thead>
            <tr>
              <th class="rank">Rank</th>
              <th>Player</th>
              <th class="end">Rating</th>
              <td class="plot" aria-hidden="true" />
              <th class="end wide-only">Games</th>
              <th class="end wide-only">Version</th>
            </tr>
          </thead>
          <tbody>{rows.map(row)}</tbody>
        </table>
      ) : (
        <Empty>Nobody has uploaded a bot yet.</Empty>
      )}
      <p class="note">
        {activityText(data.leaderboard)} A bar is the 95% interval of an Elo rating, and a dashed
        line is a baseline. {!data.leaderboard.idle && "A hollow point has games still to play."}
      </p>
    </section>
  );
}
