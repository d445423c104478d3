import type { Fault, Game, GameType } from "../api/types";
import { paths } from "../router";
import { dateText } from "../words";

const moreFormats: Record<string, string[]> = { reversi: ["txt", "pgn", "ggf"] };

export function About({ game, type }: { game: Game; type: GameType }) {
  const facts = [type.title, game.casual ? "casual" : "rated", dateText(game.startedMs)];
  return (
    <section class="about note" aria-label="About this game">
      <p>
        {facts.filter(Boolean).join(" · ")}
        {game.event && " · "}
        {game.event && <a href={paths.games({ event: game.event })}>{game.event}</a>}
      </p>
      {game.result && (
        <p class="downloads">
          Download
          {["jsonl", ...(moreFormats[game.game] ?? [])].map((extension) => (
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

export function FaultReport({ fault }: { fault: Fault }) {
  const part = (title: string, text: string) =>
    text && (
      <>
        <h3>{title}</h3>
        <pre tabIndex={0}>{text}</pre>
      </>
    );
  return (
    <section class="card fault" aria-label="Fault report">
      <h2>Fault report</h2>
      {part("The position that the player was given", fault.position)}
      {part("The end of its log", fault.logTail)}
      {part("To put the same turn to it again", fault.replayCommand)}
    </section>
  );
}
