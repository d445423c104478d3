import { useEffect, useRef } from "preact/hooks";

import type { GameView, MoveRecord } from "../api/types";
import { IconButton } from "../parts/icon";
import { SeatMark } from "../scene/seat_mark";
import { durationText } from "../words";
import type { Stepping } from "./stepping";

const untimed: Partial<Record<MoveRecord["source"], string>> = {
  MOVE_SOURCE_FORCED: "forced",
  MOVE_SOURCE_CHANCE: "chance",
  MOVE_SOURCE_OPENING: "opening",
};

export function Moves({ game, stepping: { step, goTo } }: { game: GameView; stepping: Stepping }) {
  const list = useRef<HTMLOListElement>(null);
  const last = game.moves.length;
  const longest = Math.max(1, ...game.moves.map((move) => Number(move.chargedUs)));

  // scrollIntoView would move the whole page, and the board with it.
  useEffect(() => {
    const box = list.current!;
    const item = box.children[Math.max(step - 1, 0)] as HTMLElement;
    box.scrollTop = item.offsetTop - box.clientHeight / 2;
  }, [step]);

  return (
    <section class="card moves" aria-label="Moves">
      <div class="toolbar">
        <IconButton
          icon="first"
          label="First position"
          disabled={step === 0}
          onClick={() => goTo(0)}
        />
        <IconButton
          icon="back"
          label="Previous move"
          disabled={step === 0}
          onClick={() => goTo(step - 1)}
        />
        <IconButton
          icon="next"
          label="Next move"
          disabled={step === last}
          onClick={() => goTo(step + 1)}
        />
        <IconButton
          icon="last"
          label="Latest position"
          disabled={step === last}
          onClick={() => goTo(last)}
        />
      </div>
      <ol ref={list}>
        {game.moves.map((move, index) => (
          <li>
            <button
              class="quiet"
              tabIndex={-1}
              title={move.text}
              aria-current={index + 1 === step ? "step" : undefined}
              style={{ "--share": `${(100 * Number(move.chargedUs)) / longest}%` }}
              onClick={() => goTo(index + 1)}
            >
              <small>{index + 1}</small>
              {move.source !== "MOVE_SOURCE_CHANCE" && (
                <SeatMark scene={game.scene} seat={move.seat} />
              )}
              <b>{move.text}</b>
              <small>{untimed[move.source] ?? durationText(Number(move.chargedUs))}</small>
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}
