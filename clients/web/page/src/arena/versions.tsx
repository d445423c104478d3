import { useState } from "preact/hooks";

import { useAnswer } from "../api/hooks";
import { Pending } from "../parts/states";
import { counted, dateText, enumWord, sentence } from "../words";
import { More, polled, Rating } from "./parts";
import { route } from "./routes";
import type { Version, Whose } from "./types";
import { momentText, sizeText } from "./words";

const PAGE_SIZE = 5;
const CHECK_MS = 400;

/** A version with its log, which is asked for until it has been checked. */
export function useCheckedVersion(whose: Whose, number: number) {
  const [waiting, setWaiting] = useState(true);
  const repeatMs = waiting ? CHECK_MS : 0;
  const version = useAnswer("GetVersion", { ...whose, number }, { repeatMs }).data?.version;
  if (waiting && version && version.state !== "VERSION_STATE_PENDING") setWaiting(false);
  return version;
}

export function Receipt({ version }: { version: Version }) {
  return (
    <dl class="facts receipt" aria-label="Receipt">
      <div>
        <dt>Received</dt>
        <dd>{momentText(version.receivedMs, "2-digit")}</dd>
      </div>
      <div>
        <dt>Upload</dt>
        <dd>
          {version.title}, {sizeText(version.bytes)}, from {version.uploader || "the operator"}
        </dd>
      </div>
      <div>
        <dt>SHA-256</dt>
        <dd>
          <code>{version.hash}</code>
        </dd>
      </div>
    </dl>
  );
}

export function Log({ version: { log, problem, number } }: { version: Version }) {
  const details = (log.startsWith(problem) ? log.slice(problem.length) : log).replace(/^\n/, "");
  return (
    <>
      {problem && <p>{sentence(problem)}</p>}
      {details && (
        <pre class="log" tabIndex={0} role="group" aria-label={`The log of version ${number}`}>
          {details}
        </pre>
      )}
    </>
  );
}

function Details({ whose, listed }: { whose: Whose; listed: Version }) {
  const version = useCheckedVersion(whose, listed.number) ?? listed;
  return (
    <div class="stack">
      <Receipt version={version} />
      <Log version={version} />
      {version.pruned ? (
        <p class="note">Its files and its log are no longer kept.</p>
      ) : (
        <a href={route("versions.zip", { ...whose, number: version.number })} download>
          Download version {version.number}
        </a>
      )}
    </div>
  );
}

function StateTag({ version: { playing, state } }: { version: Version }) {
  if (playing) return <span class="tag live">playing</span>;
  const word = enumWord(state, "VERSION_STATE_");
  return <span class={word === "refused" ? "tag bad" : "tag"}>{word}</span>;
}

function VersionRow({ whose, version }: { whose: Whose; version: Version }) {
  const [open, setOpen] = useState(false);
  const { rating } = version;
  const facts = [dateText(version.receivedMs), version.title];
  if (rating?.games) facts.push(counted(rating.games, "game"));
  if (rating?.forfeits) facts.push(counted(rating.forfeits, "forfeit"));
  return (
    <li>
      <details onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>
          <span>
            <strong>Version {version.number}</strong> <StateTag version={version} />
            <span class="note">{facts.join(" · ")}</span>
          </span>
          <span class="end rating">{!!rating?.games && <Rating rating={rating} />}</span>
        </summary>
        {open && <Details whose={whose} listed={version} />}
      </details>
    </li>
  );
}

function VersionRows({ whose, pageToken }: { whose: Whose; pageToken?: string }) {
  const request = { ...whose, pageSize: PAGE_SIZE * (pageToken ? 10 : 1), pageToken };
  const { data, error } = useAnswer("ListVersions", request, pageToken ? {} : polled);
  if (!data) {
    return (
      <li>
        <Pending error={error} />
      </li>
    );
  }
  return (
    <>
      {data.versions.map((version) => (
        <VersionRow key={version.number} whose={whose} version={version} />
      ))}
      <More token={data.nextPageToken}>
        <VersionRows whose={whose} pageToken={data.nextPageToken} />
      </More>
    </>
  );
}

export function Versions({ whose }: { whose: Whose }) {
  return (
    <section aria-label="Versions">
      <h2>Versions</h2>
      <ul class="list versions">
        <VersionRows whose={whose} />
      </ul>
    </section>
  );
}
