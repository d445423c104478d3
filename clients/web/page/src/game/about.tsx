import type { FaultReport, GameView, GameType } from "../api/types";
import { paths } from "../router";
import { dateText } from "../words";

/** Othello's own formats hold no variant of it. */
function moreFormats({ game, options, rulesHash }: GameView): string[] {
  const isStandard = Object.keys(options).every((key) => key === "first" || key === "position");
  return game === "reversi" && !rulesHash && isStandard ? ["txt", "pgn", "ggf"] : [];
}

interface Props {
  game: GameView;
  type: GameType;
  inTournament: boolean;
}

export function About({ game, type, inTournament }: Props) {
  const eventPath = inTournament
    ? paths.tournament(game.event)
    : paths.games({ event: game.event });
  const dealIsPrivate = game.event && (type.hasChance || type.hasSecrets);
  const facts = [type.title, game.casual ? "casual" : "rated", dateText(game.startedMs)];
  return (
    <section class="about note" aria-label="About this game">
      <p>
        {facts.filter(Boolean).join(" · ")}
        {game.event && " · "}
        {game.event && <a href={eventPath}>{game.event}</a>}
      </p>
      {game.result && !dealIsPrivate && (
        <p class="downloads">
          Download
          {["jsonl", ...moreFormats(game)].map((extension) => (
            <a href={`${paths.game(game.id)}.${extension}`} download>
              .{extension}
            </a>
          ))}
        </p>
      )}
      <details>
        <summary>How to play</summary>
        <p>{type.howToPlay}</p>
      </details>
    </section>
  );
}

/** The referee sends a visitor the position alone: the backtrace is as private as the log. */
export function FaultCard({ fault }: { fault: FaultReport }) {
  return (
    <section class="card fault" aria-label="Fault report">
      <h2>The position at the forfeit</h2>
      <pre tabIndex={0}>{fault.position}</pre>
      {fault.backtrace && (
        <>
          <h3>Where it was</h3>
          <pre tabIndex={0}>{fault.backtrace}</pre>
        </>
      )}
      {fault.logTail && (
        <>
          <h3>The end of its log</h3>
          <pre tabIndex={0}>{fault.logTail}</pre>
        </>
      )}
    </section>
  );
}
