import { useEffect, useRef } from "preact/hooks";

import { useAnswer } from "./api/hooks";
import { connectionLost, connectionStalled } from "./api/socket";
import { ArenaPage } from "./arena/arena_page";
import { ArenasPage } from "./arena/arenas_page";
import { GamePage } from "./game/game_page";
import { GamesPage } from "./pages/games";
import { HomePage } from "./pages/home";
import { NewGamePage } from "./pages/new_game";
import { PlayerPage } from "./pages/player";
import { TournamentPage } from "./pages/tournament";
import { WatchPage } from "./pages/watch";
import { WaitingGames } from "./parts/held_games";
import { IconButton } from "./parts/icon";
import { DeadEnd } from "./parts/states";
import { address, paths } from "./router";
import { useStore } from "./store";
import { ownName, theme } from "./visitor";

function pathParts(url: URL) {
  try {
    return url.pathname.split("/").filter(Boolean).map(decodeURIComponent);
  } catch {
    return [url.pathname];
  }
}

function Page({ url }: { url: URL }) {
  const [section, name, ...rest] = pathParts(url);
  if (!section) return <HomePage />;
  if (section === "arenas" && name && rest.length < 2)
    return <ArenaPage name={name} slug={rest[0]} query={url.searchParams} />;
  if (!name) {
    if (section === "arenas") return <ArenasPage />;
    if (section === "watch") return <WatchPage />;
    if (section === "games") return <GamesPage query={url.searchParams} />;
  } else if (!rest.length) {
    if (section === "games" && /^\d{1,18}$/.test(name)) return <GamePage id={name} />;
    if (section === "play") return <NewGamePage game={name} />;
    if (section === "players") return <PlayerPage name={name} />;
    if (section === "tournaments") return <TournamentPage name={name} query={url.searchParams} />;
  }
  return <DeadEnd title="There is no such page" />;
}

function switchTheme() {
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)").matches;
  const dark = theme.value ? theme.value === "dark" : systemIsDark;
  theme.set(dark ? "light" : "dark");
}

function Header({ path }: { path: string }) {
  const name = useStore(ownName);
  const arenas = useAnswer("ListArenas", { pageSize: 1 }).data?.arenas;
  const hasArenas = !!arenas?.length || path.startsWith(paths.arenas);
  const link = (href: string, text: string) => (
    <a href={href} aria-current={path === href ? "page" : undefined}>
      {text}
    </a>
  );
  return (
    <header class="top">
      <a class="brand" href="/" aria-label="Arbiter">
        <span class="logo" />
        <span class="wide-only">Arbiter</span>
      </a>
      <nav aria-label="Site">
        {link("/", "Play")}
        {link("/watch", "Watch")}
        {link("/games", "Games")}
        {hasArenas && link(paths.arenas, "Arenas")}
      </nav>
      {/* An arena has a name of its own for whoever is signed in. */}
      {!path.startsWith(paths.arenas) && (
        <a class="own-name" href={paths.player(name)}>
          {name}
        </a>
      )}
      <IconButton icon="theme" label="Switch between light and dark" onClick={switchTheme} />
    </header>
  );
}

export function App() {
  const url = useStore(address);
  const lost = useStore(connectionLost);
  const stalled = useStore(connectionStalled);
  const main = useRef<HTMLElement>(null);
  // A screen reader and the Tab key start again at the top of each new page.
  useEffect(() => address.subscribe(() => main.current?.focus({ preventScroll: true })), []);
  return (
    <>
      <Header path={url.pathname} />
      <aside class="banners" aria-label="Notices">
        <WaitingGames path={url.pathname} />
        {(lost || stalled) && (
          <p class="banner" role="alert">
            {lost ? "The server cannot be reached. Trying again…" : "The server is not answering…"}
          </p>
        )}
      </aside>
      <main ref={main} tabIndex={-1}>
        <Page key={url.href} url={url} />
      </main>
    </>
  );
}
