// All about one entrant's bot, for its students and for the staff.
import type { ComponentChildren } from "preact";

import { counted, elo } from "../words";
import { hasClosed } from "./deadline";
import { useLeaderboard } from "./leaderboard";
import { Pairings } from "./pairings";
import { Card } from "./parts";
import { Challenge, PlayByHand } from "./practice";
import { route } from "./routes";
import type { Account, Arena, Entrant, LeaderboardRow, Whose } from "./types";
import { Upload } from "./upload";
import { Versions } from "./versions";
import { intervalText } from "./words";

function Standing({ entrant, rows }: { entrant: Entrant; rows: LeaderboardRow[] }) {
  const own = rows.find(({ name }) => name === entrant.pseudonym);
  const { rating, forfeits = 0, games = 0 } = own?.rating ?? {};
  const above = rows.filter(({ baseline, rank }) => baseline && rank && rank < (own?.rank ?? 0));
  const team = entrant.members.length > 1 && entrant.members.map(({ name }) => name).join(", ");
  return (
    <Card title="Standing">
      {own?.rank ? (
        <dl class="figures">
          <div>
            <dt>Rank</dt>
            <dd>
              {own.rank} <small>of {rows.length}</small>
            </dd>
          </div>
          <div>
            <dt>Rating</dt>
            <dd>
              {elo(rating, "–")} <small class="interval">{intervalText(own.rating)}</small>
            </dd>
          </div>
          <div>
            <dt>Games</dt>
            <dd>{games}</dd>
          </div>
        </dl>
      ) : (
        <p>{entrant.playing ? "Waiting for its first games…" : "No version plays yet."}</p>
      )}
      {forfeits > 0 && (
        <p class="problem">
          {counted(forfeits, "game")} lost by a crash, a timeout or an illegal move.
        </p>
      )}
      <p class="note">
        On the leaderboard it is <b>{entrant.pseudonym}</b>.{" "}
        {own?.provisional
          ? "Its rating is still settling."
          : above.length > 0 && `The next baseline to pass is ${above.at(-1)!.name}.`}
      </p>
      {team && <p class="note">The team is {team}.</p>}
    </Card>
  );
}

function FinalResult({ entrant, whose }: { entrant: Entrant; whose: Whose }) {
  const { grade, finalRank, hasFeedback } = entrant;
  if (!grade && !finalRank && !hasFeedback) return null;
  return (
    <Card title="Final result">
      <dl class="figures">
        {grade && (
          <div>
            <dt>Grade</dt>
            <dd>
              {grade.points} <small>of {grade.outOf}</small>
            </dd>
          </div>
        )}
        <div>
          <dt>Rank in the final</dt>
          <dd>{finalRank || "–"}</dd>
        </div>
      </dl>
      {hasFeedback && (
        <div class="row">
          <a class="button primary" href={route("feedback.html", whose)} target="_blank">
            Read the feedback
          </a>
        </div>
      )}
    </Card>
  );
}

interface Props {
  arena: Arena;
  entrant: Entrant;
  /** The viewer's own, if the bot is theirs. */
  account?: Account;
  /** More cards for the side. */
  children?: ComponentChildren;
}

export function BotTab({ arena, entrant, account, children }: Props) {
  const whose = { arena: arena.name, id: account ? undefined : entrant.members[0]?.id };
  const rows = useLeaderboard(arena.name).data?.leaderboard.rows ?? [];
  const opponents = rows.filter(({ name }) => name !== entrant.pseudonym);
  return (
    <div class="columns bot">
      <div class="side">
        <FinalResult entrant={entrant} whose={whose} />
        <Upload {...{ arena, whose, entrant }} closed={!!account && hasClosed(arena, account)} />
      </div>
      <div class="side">
        <Standing entrant={entrant} rows={rows} />
        {children}
        {entrant.playing && <Challenge whose={whose} opponents={opponents} />}
        {entrant.playing && <PlayByHand arena={arena} whose={whose} />}
      </div>
      <div class="page">
        {entrant.latest && <Versions whose={whose} />}
        {entrant.playing && <Pairings whose={whose} />}
      </div>
    </div>
  );
}
