import { useEffect, useRef } from "preact/hooks";

import type { GameView, MoveRecord } from "../api/types";
import { IconButton, type IconName } from "../parts/icon";
import { SeatMark } from "../scene/seat_mark";
import { durationText } from "../words";
import type { Stepping } from "./stepping";

const untimed: Partial<Record<MoveRecord["source"], string>> = {
  MOVE_SOURCE_FORCED: "forced",
  MOVE_SOURCE_CHANCE: "chance",
  MOVE_SOURCE_OPENING: "opening",
};

/** Nothing above these buttons changes its size, so they stay under the pointer. */
export function Steps({ game, stepping: { step, goTo } }: { game: GameView; stepping: Stepping }) {
  const last = game.moves.length;
  const button = (icon: IconName, label: string, to: number) => (
    <IconButton
      repeatable
      icon={icon}
      label={label}
      disabled={to === step || to < 0 || to > last}
      onClick={() => goTo(to)}
    />
  );
  return (
    <div class="card toolbar steps" role="group" aria-label="Step through the game">
      {button("first", "First position", 0)}
      {button("back", "Previous move", step - 1)}
      {button("next", "Next move", step + 1)}
      {button("last", "Latest position", last)}
    </div>
  );
}

export function Moves({ game, stepping: { step, goTo } }: { game: GameView; stepping: Stepping }) {
  const list = useRef<HTMLOListElement>(null);
  const longest = Math.max(1, ...game.moves.map((move) => Number(move.chargedUs)));

  // scrollIntoView would move the whole page, and the board with it.
  useEffect(() => {
    const box = list.current!;
    const item = box.children[Math.max(step - 1, 0)] as HTMLElement;
    box.scrollTop = item.offsetTop - box.clientHeight / 2;
  }, [step]);

  return (
    <section class="card moves" aria-label="Moves">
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
