import { useEffect, useState } from "preact/hooks";

import type { Scene, SeatView } from "../api/types";
import { classes } from "../parts/classes";
import { paths } from "../router";
import { SeatMark } from "../scene/seat_mark";
import { clockText, nameOf } from "../words";
import type { LiveGame } from "./live_game";

const LOW_MS = 10_000;

function useNow(ticking: boolean) {
  const [, setTicks] = useState(0);
  useEffect(() => {
    if (!ticking) return;
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), 200);
    return () => clearInterval(timer);
  }, [ticking]);
  return performance.now();
}

/** The time left or, for a seat with no limit, the time used. */
function Clock({ game, index, running }: { game: LiveGame; index: number; running: boolean }) {
  const now = useNow(running);
  const elapsed = running ? now - game.receivedAt : 0;
  const { timeLeftUs, moveTimeLeftUs } = game.seats[index]!;
  const leftUs = timeLeftUs ?? moveTimeLeftUs;
  const usedUs = game.moves.reduce(
    (sum, move) => sum + (move.seat === index ? Number(move.chargedUs) : 0),
    0,
  );
  if (leftUs === undefined)
    return <span role="timer">{clockText(usedUs / 1000 + elapsed)} used</span>;
  const left = Math.max(Number(leftUs) / 1000 - elapsed, 0);
  const person = game.seats[index]!.kind === "SEAT_KIND_PERSON";
  return (
    <span role="timer" class={classes(person && "clock", person && left < LOW_MS && "low")}>
      {clockText(left)} left
    </span>
  );
}

function Name({ seat, level }: { seat: SeatView; level: number }) {
  if (seat.open) return <span class="name note">Open seat</span>;
  if (seat.kind === "SEAT_KIND_HOSTED" && level > 0) return <span class="name">Level {level}</span>;
  if (seat.kind !== "SEAT_KIND_PERSON" || !seat.name)
    return <span class="name">{nameOf(seat.name)}</span>;
  return (
    <a class="name" href={paths.player(seat.name)}>
      {seat.name}
    </a>
  );
}

export function Seats({ game, scene }: { game: LiveGame; scene: Scene }) {
  const wordy = scene.tallies.some((tally) => tally.length > 5);
  return (
    <section class="seats" aria-label="Players">
      {game.seats.map((seat, index) => {
        const running = game.status === "STATUS_PLAYING" && game.toMove === index;
        return (
          <div
            class={classes("card seat", running && "to-move")}
            role="group"
            aria-label={seat.role}
          >
            <Name seat={seat} level={game.level} />
            <span class={classes("tally", wordy && "wordy")}>
              <SeatMark scene={scene} seat={index} />
              {scene.tallies[index]}
            </span>
            <span class="note">
              {seat.away ? "Away" : seat.role}
              <Clock game={game} index={index} running={running} />
            </span>
          </div>
        );
      })}
    </section>
  );
}
