import { useEffect, useState } from "preact/hooks";

import type { GameView, SeatView } from "../api/types";
import { classes } from "../parts/classes";
import { paths } from "../router";
import { SeatMark } from "../scene/seat_mark";
import { clockText, durationText, nameOf } from "../words";
import type { LiveGame } from "./live_game";

const LOW_MS = 10_000;

function useNow(ticking: boolean) {
  const [, setTicks] = useState(0);
  useEffect(() => {
    if (!ticking) return;
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), 100);
    return () => clearInterval(timer);
  }, [ticking]);
  return performance.now();
}

function leftText(milliseconds: number, running: boolean) {
  if (milliseconds >= LOW_MS || milliseconds === 0) return clockText(milliseconds);
  if (milliseconds < 1000 && !running) return durationText(milliseconds * 1000);
  return `${clockText(milliseconds)}.${Math.floor(milliseconds / 100) % 10}`;
}

const chargesMs = (view: GameView, index: number) =>
  view.moves
    .filter(({ seat, chargedUs }) => seat === index && chargedUs !== "0")
    .map(({ chargedUs }) => Number(chargedUs) / 1000);

interface ClockProps {
  view: GameView;
  index: number;
  /** When the view was right, if this clock has been running since. */
  since?: number;
}

/** A limit for each move starts afresh, so a stopped clock shows what its last move left of it. */
function leftMs({ view, index, since }: ClockProps) {
  const { timeLeftUs, moveTimeLeftUs } = view.seats[index]!;
  if (moveTimeLeftUs === "0") return 0;
  if (timeLeftUs !== undefined) return Number(timeLeftUs) / 1000;
  if (moveTimeLeftUs === undefined) return undefined;
  const last = since === undefined ? chargesMs(view, index).at(-1) : 0;
  return Number(moveTimeLeftUs) / 1000 - (last ?? 0);
}

/** The time left or, for a seat with no limit, the time used. */
function Clock(props: ClockProps) {
  const { view, index, since } = props;
  const running = since !== undefined;
  const now = useNow(running);
  const elapsed = now - (since ?? now);
  const atStart = leftMs(props);
  if (atStart === undefined) {
    const used = chargesMs(view, index).reduce((sum, charge) => sum + charge, elapsed);
    return <span role="timer">{clockText(used)} used</span>;
  }
  const left = Math.max(atStart - elapsed, 0);
  const person = view.seats[index]!.kind === "SEAT_KIND_PERSON";
  return (
    <span role="timer" class={classes(person && "clock", person && left < LOW_MS && "low")}>
      {leftText(left, running)} left
    </span>
  );
}

interface Props {
  game: LiveGame;
  past?: GameView;
  /** The names that have a page in the game's tournament. */
  entries?: string[];
}

function Name({ game, seat, entries }: Props & { seat: SeatView }) {
  if (seat.open) return <span class="name note">Open seat</span>;
  if (seat.kind === "SEAT_KIND_HOSTED" && game.level > 0)
    return <span class="name">Level {game.level}</span>;
  const href = entries?.includes(seat.name)
    ? paths.entry(game.event, seat.name)
    : seat.kind === "SEAT_KIND_PERSON" && seat.name && paths.player(seat.name);
  if (!href) return <span class="name">{nameOf(seat.name)}</span>;
  return (
    <a class="name" href={href}>
      {seat.name}
    </a>
  );
}

export function Seats({ game, past, entries }: Props) {
  const { scene } = past ?? game;
  const wordy = scene.tallies.some((tally) => tally.length > 5);
  return (
    <section class="seats" aria-label="Players">
      {game.seats.map((seat, index) => {
        const running = game.status === "STATUS_PLAYING" && game.toMove === index;
        // A player who looks back must still see their own time run.
        const live = !past || (game.status === "STATUS_PLAYING" && game.viewer !== undefined);
        return (
          <div
            class={classes("card seat", running && "to-move")}
            role="group"
            aria-label={seat.role}
          >
            <Name {...{ game, seat, entries }} />
            <span class={classes("tally", wordy && "wordy")}>
              <SeatMark scene={scene} seat={index} />
              {scene.tallies[index]}
            </span>
            <span class="note">
              {seat.away ? "Away" : seat.role}
              <Clock
                view={live ? game : past}
                index={index}
                since={live && running ? game.receivedAt : undefined}
              />
            </span>
          </div>
        );
      })}
    </section>
  );
}
