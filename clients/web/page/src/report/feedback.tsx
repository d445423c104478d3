// The page that one student is handed: the grade, and the evidence for it.
import { render } from "preact";
import { useState } from "preact/hooks";

import { counted, withStop } from "../words";
import { games, index, type ReportedGame } from "./data";
import { BaselineBar, TimeCard } from "./feedback_charts";
import { feedback, type Forfeit, type Grade } from "./feedback_data";
import { GameReplay, Select } from "./game_replay";

const { entry, grade, standing, problem, baselines, examples, forfeits } = feedback;
const extra = new Set(feedback.extra_games);

const opponentOf = ({ names }: ReportedGame) => names.find((name) => name !== entry) ?? "";
const pointsText = (points: number) => String(points).replace("-", "−");

function GradeTable({ grade }: { grade: Grade }) {
  return (
    <div class="card">
      <table class="lines" aria-label="Grade">
        <tbody>
          {grade.lines.map(({ title, detail, points, out_of, close }) => (
            <tr>
              <th scope="row">
                {title} {close && <span class="tag">close</span>}
                <small>{detail}</small>
              </th>
              <td class={points < out_of ? "problem" : ""}>
                <b>{pointsText(points)}</b>
                {out_of > 0 && ` of ${out_of}`}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {grade.close && (
        <p class="note">
          “Close” means that the threshold is inside the 95% interval, so other games might have
          given another result. The points follow the games that were played.
        </p>
      )}
    </div>
  );
}

const faultNames: Partial<Record<Forfeit["ending"], string>> = {
  ENDING_CRASH: "Crash",
  ENDING_TIMEOUT: "Timeout",
  ENDING_ILLEGAL_MOVE: "Illegal move",
};

function ForfeitCard({ forfeit, onShow }: { forfeit: Forfeit; onShow: () => void }) {
  const game = games.find(({ id }) => id === forfeit.game)!;
  const opponent = opponentOf(game);
  const evidence = (title: string, text: string, kind = "") =>
    text.trim() && (
      <>
        <h3>{title}</h3>
        <pre class={kind} tabIndex={0}>
          {text}
        </pre>
      </>
    );
  return (
    <details class="card" open={forfeit === examples[0]}>
      <summary>
        <b class="problem">{faultNames[forfeit.ending] ?? "Forfeit"}</b> as{" "}
        {index.seats[forfeit.seat]}
        {opponent && ` against ${opponent}`}, after {counted(game.moves, "move")} (game {game.id}
        {extra.has(game.id) && ", outside the standings"})
      </summary>
      <p>
        {withStop(forfeit.reason)}{" "}
        <a href="#games" onClick={onShow}>
          Show this game
        </a>
      </p>
      {evidence("Where it was", forfeit.backtrace)}
      {evidence("Position", forfeit.position)}
      {evidence("End of its log", forfeit.log)}
      {evidence("To make it happen again", forfeit.command, "command")}
    </details>
  );
}

/** The game that is shown, and whether it opens at its end. An empty opponent is anyone. */
interface Choice {
  opponent: string;
  game?: number;
  atEnd?: boolean;
}

function gameText(game: ReportedGame) {
  const { id, names, winner, ending } = game;
  const label = `(game ${id}${extra.has(id) ? ", outside the standings" : ""})`;
  if (names.length === 1) return `${ending} ${label}`;
  const outcome = winner < 0 ? "Drew with" : names[winner] === entry ? "Beat" : "Lost to";
  return `${outcome} ${opponentOf(game)} as ${index.seats[names.indexOf(entry)]}, ${ending} ${label}`;
}

const opponents = [...new Set(games.map(opponentOf))].filter(Boolean).sort();

function OwnGames({ choice, onChange }: { choice: Choice; onChange: (to: Choice) => void }) {
  const { opponent } = choice;
  const listed = games.filter((game) => !opponent || opponentOf(game) === opponent);
  const game = listed.find(({ id }) => id === choice.game) ?? listed[0]!;
  return (
    <div class="replay">
      <div class="card">
        {opponents.length > 0 && (
          <Select
            label="Opponent"
            value={opponent}
            choices={[["", "Anyone"], ...opponents.map((name): [string, string] => [name, name])]}
            onChange={(opponent) => onChange({ opponent })}
          />
        )}
        <Select
          label="Game"
          value={String(game.id)}
          choices={listed.map((game) => [String(game.id), gameText(game)])}
          onChange={(id) => onChange({ opponent, game: Number(id) })}
        />
      </div>
      <GameReplay key={choice} game={game} from={choice.atEnd ? game.moves : 0} />
    </div>
  );
}

function Results() {
  const [choice, setChoice] = useState<Choice>({ opponent: "" });
  return (
    <>
      <div class="pair">
        {baselines.length > 0 && (
          <section>
            <h2>Against the baselines</h2>
            <div class="card">
              <ul class="baselines">
                {baselines.map((result) => (
                  <BaselineBar result={result} />
                ))}
              </ul>
              <p class="note">
                A draw is half a win. The band is the 95% interval
                {grade && ", and a line is a threshold of the rubric"}.
              </p>
            </div>
          </section>
        )}
        <section>
          <h2>Use of time</h2>
          <TimeCard time={feedback.time} />
        </section>
      </div>
      <section>
        <h2>Faults</h2>
        <p>
          It forfeited {forfeits || "none"} of its {counted(games.length, "game")}
          {extra.size > 0 && `, counting ${extra.size} outside the standings`}.
          {forfeits > examples.length && " The first few of each kind follow."}
        </p>
        {examples.map((forfeit) => (
          <ForfeitCard
            forfeit={forfeit}
            onShow={() => setChoice({ opponent: "", game: forfeit.game, atEnd: true })}
          />
        ))}
      </section>
      {games.length > 0 && (
        <section id="games">
          <h2>Your games</h2>
          <OwnGames choice={choice} onChange={setChoice} />
        </section>
      )}
    </>
  );
}

function FeedbackPage() {
  return (
    <div class="page tournament report feedback">
      <header>
        <h1>{feedback.name}</h1>
        {grade && (
          <strong class="total">
            {grade.points} <small>of {grade.out_of}</small>
          </strong>
        )}
        <p class="note">
          {feedback.tournament} · {index.settings}
          {entry !== feedback.name && ` · In the standings you are ${entry}`}
        </p>
        {standing && (
          <p class="note">
            Rank {standing.rank} of {standing.entries}
            {baselines.length > 0 && ", counting the baselines"}, with{" "}
            {counted(standing.wins, "win")}, {counted(standing.draws, "draw")} and{" "}
            {counted(standing.losses, "loss", "losses")}.
          </p>
        )}
      </header>
      {problem && (
        <section>
          <h2>It could not play</h2>
          <pre class="card">{problem}</pre>
        </section>
      )}
      {grade && (
        <section>
          <h2>Grade</h2>
          <GradeTable grade={grade} />
        </section>
      )}
      {standing && <Results />}
    </div>
  );
}

document.title = `${feedback.name} · ${feedback.tournament}`;
render(<FeedbackPage />, document.querySelector("main")!);
