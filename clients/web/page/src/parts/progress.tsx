// A person's level, record and recent results in one kind of game.
import { useAnswer } from "../api/hooks";
import type { GameType, Profile } from "../api/types";
import { counted, enumWord } from "../words";

const WIDTH = 300;
const HEIGHT = 68;
const MARGIN = 8;
const AXIS = 18;

function LevelChart({ profile, levels }: { profile: Profile; levels: number }) {
  const games = profile.wins + profile.draws + profile.losses;
  const x = (played: number) => AXIS + ((WIDTH - AXIS - MARGIN) * played) / Math.max(games, 1);
  const y = (level: number) =>
    HEIGHT - MARGIN - ((HEIGHT - 2 * MARGIN) * (level - 1)) / Math.max(levels - 1, 1);
  const steps = profile.changes.map((change) => `H${x(change.games)}V${y(change.level)}`);
  const line = `M${x(0)} ${y(1)}${steps.join("")}H${x(games)}`;
  const story = [1, ...profile.changes.map((change) => change.level)].slice(-10).join(", then ");
  return (
    <figure class="chart">
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={`Level over time: ${story}`}>
        {[...new Set([1, Math.ceil(levels / 2), levels])].map((level) => (
          <g key={level}>
            <path class="rule" d={`M${AXIS} ${y(level)}H${WIDTH}`} />
            <text y={y(level) + 4}>{level}</text>
          </g>
        ))}
        <path class="area" d={`${line}V${y(1)}Z`} />
        <path class="trace" d={line} />
        <circle class="point" cx={x(games)} cy={y(profile.level)} r="3.5" />
      </svg>
      <figcaption>Level over {counted(games, "game")}</figcaption>
    </figure>
  );
}

function LastTen({ profile }: { profile: Profile }) {
  const verdicts = profile.recent.map((verdict) => enumWord(verdict, "VERDICT_"));
  const label = `Last ten results, oldest first: ${verdicts.join(", ") || "none yet"}`;
  return (
    <div class="last-ten" role="img" aria-label={label} title={label}>
      {Array.from({ length: 10 }, (_, index) => (
        <span class={verdicts[index]}>{verdicts[index]?.charAt(0).toUpperCase()}</span>
      ))}
    </div>
  );
}

export function ProfileCard({ profile, type }: { profile: Profile; type: GameType }) {
  const figure = (label: string, value: number, suffix?: string) => (
    <div>
      <dt>{label}</dt>
      <dd>
        {value}
        <small>{suffix}</small>
      </dd>
    </div>
  );
  return (
    <section class="card progress" aria-label={`${type.title} record`}>
      <dl class="figures">
        {type.levels > 0 && figure("Level", profile.level, `/${type.levels}`)}
        {figure("Wins", profile.wins)}
        {figure("Draws", profile.draws)}
        {figure("Losses", profile.losses)}
      </dl>
      <LastTen profile={profile} />
      {type.levels > 0 && <LevelChart profile={profile} levels={type.levels} />}
      {profile.outlook && <p class="note">{profile.outlook}</p>}
    </section>
  );
}

export function useProfile(name: string | undefined, type: GameType | undefined) {
  return useAnswer("GetProfile", name && type ? { name, game: type.name } : undefined).data;
}
