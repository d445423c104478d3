// What the players of a finished game reported and printed with each move.
import { useMemo } from "preact/hooks";

import { useAnswer } from "../api/hooks";
import type { GameView, MoveRecord, Result } from "../api/types";
import { SeatMark } from "../scene/seat_mark";
import { figureText, nameOf, signedFigure } from "../words";

export interface Explained {
  /** The game's moves, with the reports that this person may see. */
  moves: MoveRecord[];
  /** The lines of each seat's log. Empty for a log that this person may not see. */
  logs: string[][];
  /** With all that this person may see of a forfeit. */
  result?: Result;
}

/** The record has what only a player's owner may see, which the game's stream leaves out. */
export function useExplained(game: GameView, seatToken: string | undefined): Explained {
  const hasProgram = game.seats.some((seat) => seat.kind !== "SEAT_KIND_PERSON");
  const request = game.result && hasProgram ? { gameId: game.id, seatToken } : undefined;
  const record = useAnswer("GetRecord", request).data?.record;
  return useMemo(
    () => ({
      result: record?.result ?? game.result,
      moves: record?.moves ?? game.moves,
      logs: record?.seats.map(({ log }) => (log ? log.split("\n") : [])) ?? [],
    }),
    [record, game.moves, game.result],
  );
}

const isChosen = ({ source }: MoveRecord) =>
  source === "MOVE_SOURCE_UNSPECIFIED" || source === "MOVE_SOURCE_DEADLINE";

function figuresOf({ report }: MoveRecord): [string, string][] {
  if (!report) return [];
  const figures: [string, string][] = [];
  if (report.score !== undefined) figures.push(["score", signedFigure(report.score)]);
  if (report.depth !== undefined) figures.push(["depth", String(report.depth)]);
  if (report.nodes !== undefined) figures.push(["nodes", figureText(Number(report.nodes))]);
  for (const { name, value } of report.figures) figures.push([name, figureText(value)]);
  return figures;
}

interface Props {
  game: GameView;
  explained: Explained;
  step: number;
}

/** Explains the seat's move that was just played, or else the one that comes next. */
function SeatReport({ game, explained: { moves, logs }, step, seat }: Props & { seat: number }) {
  const own = moves.flatMap((move, at) => (move.seat === seat && isChosen(move) ? [at] : []));
  const index = own.find((at) => at >= step - 1) ?? own.at(-1)!;
  const move = moves[index]!;
  const name = nameOf(game.seats[seat]?.name);
  const figures = figuresOf(move);
  const line = move.report?.line.join(" ");
  const log = logs[seat] ?? [];
  const printed = log.slice(move.logBegin, move.logEnd).join("\n");
  return (
    <section class="card move-report" aria-label={`${game.seats[seat]?.role}’s report`}>
      <h2>
        <SeatMark scene={game.scene} seat={seat} />
        <span>{name}</span>
        <span>
          {index >= step && "next: "}
          {index + 1}. {move.text}
        </span>
      </h2>
      {own.some((at) => moves[at]!.report) && (
        <div class="reported">
          <dl>
            {figures.map(([name, value]) => (
              <div>
                <dt>{name}</dt>
                <dd>{value}</dd>
              </div>
            ))}
            {line && (
              <div class="line">
                <dt>line</dt>
                <dd>{line}</dd>
              </div>
            )}
          </dl>
          {!move.report && <p class="note">It reported nothing with this move.</p>}
        </div>
      )}
      {log.length > 0 ? (
        <pre tabIndex={0} role="group" aria-label={`${game.seats[seat]?.role}’s log of this move`}>
          {printed}
        </pre>
      ) : (
        own.some((at) => moves[at]!.logEnd > 0) && (
          <p class="note">Its log is shown only to its owner and the operator.</p>
        )
      )}
    </section>
  );
}

export function MoveReports(props: Props) {
  const { moves, logs } = props.explained;
  const hasAny = (seat: number) =>
    moves.some(
      (move) =>
        move.seat === seat &&
        isChosen(move) &&
        (move.report ?? (move.logEnd > 0 && logs[seat]?.length)),
    );
  return (
    <>{props.game.seats.map((_, seat) => hasAny(seat) && <SeatReport {...props} seat={seat} />)}</>
  );
}
