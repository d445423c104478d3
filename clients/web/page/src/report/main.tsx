// The HTML report of a tournament: one file, which draws with the page's own parts.
import { render } from "preact";
import { useState } from "preact/hooks";

import type { Tournament } from "../api/types";
import { Rounds } from "../parts/rounds";
import { CrossTable, type EntryLink, Standings } from "../parts/standings";
import { counted, fieldText, withStop } from "../words";
import { index, readJson } from "./data";
import { RatingChart } from "./rating_chart";
import { type Pairing, Replay } from "./replay";

const tournament = readJson("tournament") as Tournament;
const { summary, standings, excluded, warnings, anchor, rounds } = tournament;

function SearchableStandings({ link }: { link: EntryLink }) {
  const [wanted, setWanted] = useState("");
  return (
    <>
      <label class="field">
        <span>Find an entry</span>
        <input type="search" onInput={(event) => setWanted(event.currentTarget.value)} />
      </label>
      <Standings
        standings={standings.filter(({ tally }) =>
          tally.name.toLowerCase().includes(wanted.toLowerCase()),
        )}
        link={link}
      />
    </>
  );
}

function Report() {
  const [pairing, setPairing] = useState<Pairing>({
    entry: standings[0]?.tally.name ?? "",
    opponent: "",
  });
  const link: EntryLink = (entry, opponent = "") => ({
    href: "#replay",
    onClick: () => setPairing({ entry, opponent }),
  });
  return (
    <div class="page tournament report">
      <header>
        <h1>{summary.name}</h1>
        <nav class="row">
          <a href="#standings">Standings</a>
          {rounds.length > 0 && <a href="#rounds">Rounds</a>}
          <a href="#ratings">Rating chart</a>
          <a href="#cross">Cross table</a>
          <a href="#replay">Replay</a>
        </nav>
        <p class="note">
          {fieldText(summary)} · {counted(summary.games, "game")} of {index.settings}
        </p>
        {warnings.map((warning) => (
          <p class="note">{withStop(warning)}</p>
        ))}
      </header>
      <section id="standings">
        <h2>Standings</h2>
        <SearchableStandings link={link} />
        {excluded.length > 0 && (
          <p class="note">Could not play: {excluded.map((entry) => entry.name).join(", ")}.</p>
        )}
      </section>
      <Rounds tournament={tournament} link={link} />
      <section id="ratings">
        <h2>Rating chart</h2>
        <p class="note">
          Bradley-Terry ratings in logistic Elo, with 95% intervals
          {anchor && `, anchored to ${anchor}`}. A dotted line has no bound.
        </p>
        <RatingChart standings={standings} />
      </section>
      <section id="cross">
        <h2>Cross table</h2>
        <p class="note">The points of each row against each column. Pick one to see its games.</p>
        <CrossTable standings={standings} link={link} />
      </section>
      <section id="replay">
        <h2>Replay</h2>
        <Replay
          entries={standings.map(({ tally }) => tally.name)}
          pairing={pairing}
          onChange={setPairing}
        />
      </section>
    </div>
  );
}

document.title = summary.name;
render(<Report />, document.querySelector("main")!);
