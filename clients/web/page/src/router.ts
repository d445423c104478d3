import { useEffect } from "preact/hooks";

import { changePlace } from "./place";
import { Store } from "./store";

export const address = new Store(new URL(location.href));

function follow() {
  changePlace();
  address.set(new URL(location.href));
}

export function navigate(path: string) {
  history.pushState(null, "", path);
  follow();
}

/** Changes the address bar alone, so that a copied link leads to what is shown. */
export function setFragment(fragment: string) {
  try {
    history.replaceState(history.state, "", location.pathname + (fragment && `#${fragment}`));
  } catch {
    // Safari refuses when a held key changes the address too often.
  }
}

export function fragmentValue(key: string) {
  return new URLSearchParams(location.hash.slice(1)).get(key) ?? undefined;
}

/** Makes plain links within the site change the page without loading it again. */
export function startRouter() {
  history.scrollRestoration = "manual";
  changePlace();
  addEventListener("popstate", follow);
  addEventListener("click", (event) => {
    const link = (event.target as Element).closest("a");
    const modified = event.button || event.ctrlKey || event.metaKey || event.shiftKey;
    if (!link || modified || link.origin !== location.origin) return;
    if (link.target || link.hasAttribute("download")) return;
    event.preventDefault();
    navigate(link.href);
  });
}

export function useTitle(title: string) {
  useEffect(() => {
    document.title = `${title} · Arbiter`;
  }, [title]);
}

function entryPath(tournament: string, entry: string, filter: Record<string, string> = {}): string {
  const query = Object.entries({ entry, ...filter }).filter(([, value]) => value);
  return `${paths.tournament(tournament)}?${new URLSearchParams(query)}`;
}

const arenaPath = (name: string, tab?: string) =>
  `/arenas/${encodeURIComponent(name)}${tab ? `/${tab}` : ""}`;

export const paths = {
  arena: arenaPath,
  arenas: "/arenas",
  entry: entryPath,
  game: (id: string) => `/games/${id}`,
  games: (filter: Record<string, string>) => `/games?${new URLSearchParams(filter)}`,
  newGame: (game: string) => `/play/${encodeURIComponent(game)}`,
  player: (name: string) => `/players/${encodeURIComponent(name)}`,
  student: (arena: string, id: string) =>
    `${arenaPath(arena, "class")}?${new URLSearchParams({ id })}`,
  tournament: (name: string) => `/tournaments/${encodeURIComponent(name)}`,
};
