// Where the visitor was on each page of the browser's history, so that Back returns there.
import { useEffect, useState } from "preact/hooks";

const MOST_PLACES = 50;

interface Place {
  scrollY: number;
  kept: Map<string, unknown>;
}

const places = new Map<unknown, Place>();
let current: Place = { scrollY: 0, kept: new Map() };
let waiting: AbortController | undefined;

/** A page grows as its answers come, so this follows it until it is long enough or is touched. */
function scrollOnceThere(top: number) {
  const control = (waiting = new AbortController());
  const observer = new ResizeObserver(() => {
    scrollTo(0, top);
    if (Math.abs(scrollY - top) < 1) control.abort();
  });
  const { signal } = control;
  signal.addEventListener("abort", () => observer.disconnect());
  for (const input of ["pointerdown", "keydown", "wheel"])
    addEventListener(input, () => control.abort(), { signal, passive: true });
  observer.observe(document.body);
}

/** Call it when the browser's history has moved, before the new page is drawn. */
export function changePlace() {
  current.scrollY = scrollY;
  waiting?.abort();
  if (history.state === null) history.replaceState(Math.random(), "");
  current = places.get(history.state) ?? { scrollY: 0, kept: new Map() };
  places.set(history.state, current);
  if (places.size > MOST_PLACES) places.delete(places.keys().next().value);
  scrollTo(0, 0);
  if (current.scrollY > 0) scrollOnceThere(current.scrollY);
}

/** State that a page has again when Back or Forward returns to it. */
export function useKept<T>(key: string, initial: T) {
  const [{ kept }] = useState(current);
  const [value, setValue] = useState(kept.has(key) ? (kept.get(key) as T) : initial);
  useEffect(() => void kept.set(key, value), [kept, key, value]);
  return [value, setValue] as const;
}
