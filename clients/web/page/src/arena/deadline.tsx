// The deadline is by the server's clock, whatever this computer's says.
import { useEffect, useState } from "preact/hooks";

import { classes } from "../parts/classes";
import type { Account, Arena } from "./types";
import { momentText, timeLeftText } from "./words";

const SOON_MS = 3600_000;

const deadlineOf = (arena: Arena, account?: Account) =>
  account && account.deadlineMs !== "0" ? account.deadlineMs : arena.deadlineMs;

export function hasClosed(arena: Arena, account?: Account) {
  const deadline = Number(deadlineOf(arena, account));
  return deadline > 0 && Number(arena.nowMs) > deadline;
}

/** The server's clock, which runs on between its answers. */
function useServerTime({ nowMs }: Arena) {
  const [now, setNow] = useState(Number(nowMs));
  useEffect(() => {
    const lead = Number(nowMs) - Date.now();
    const tick = () => setNow(Date.now() + lead);
    tick();
    const timer = setInterval(tick, 1000);
    return () => clearInterval(timer);
  }, [nowMs]);
  return now;
}

export function Deadline({ arena, account }: { arena: Arena; account?: Account }) {
  const deadline = deadlineOf(arena, account);
  const left = Number(deadline) - useServerTime(arena);
  if (deadline === "0") return <p class="deadline note">No deadline</p>;
  return (
    <p class={classes("deadline", left > 0 && left < SOON_MS && "soon")}>
      <b>{left > 0 ? `${timeLeftText(left)} left` : "The deadline has passed"}</b>
      <span class="note">
        {deadline !== arena.deadlineMs && "Extended to "}
        {momentText(deadline)}
      </span>
    </p>
  );
}
