import { useEffect, useState } from "preact/hooks";

import { useAction } from "../api/hooks";
import { CallError } from "../api/socket";
import type { Response } from "../api/types";
import { classes } from "../parts/classes";
import { Icon } from "../parts/icon";
import { Problem } from "../parts/states";
import { chosenFiles, droppedFiles, type Picked, uploadBody } from "./files";
import { Card, FilePicker } from "./parts";
import { fetchJson, route } from "./routes";
import type { Arena, Entrant, Version, Whose } from "./types";
import { Log, Receipt, useCheckedVersion } from "./versions";

/** Whether files are being dragged. They may land anywhere, or a near miss would leave the page. */
function useDrops(onDrop: (transfer: DataTransfer) => void) {
  const [dragging, setDragging] = useState(false);
  useEffect(() => {
    const control = new AbortController();
    const onEvent = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setDragging(event.type === "dragover");
      if (event.type === "drop") onDrop(event.dataTransfer);
    };
    for (const type of ["dragover", "dragleave", "drop"] as const)
      addEventListener(type, onEvent, { signal: control.signal });
    return () => control.abort();
  }, [onDrop]);
  return dragging;
}

function verdictText({ state, number }: Version, playing?: Version) {
  if (state === "VERSION_STATE_PENDING") return `Version ${number} is stored. Checking it…`;
  if (state === "VERSION_STATE_ACCEPTED") return `Version ${number} is accepted.`;
  const fallback = playing ? `Version ${playing.number} still plays.` : "No version plays yet.";
  return `Version ${number} is refused. ${fallback}`;
}

function Verdict({ whose, latest, playing }: { whose: Whose; latest: Version; playing?: Version }) {
  const version = useCheckedVersion(whose, latest.number) ?? latest;
  const refused = version.state === "VERSION_STATE_REFUSED";
  const accepted = version.state === "VERSION_STATE_ACCEPTED";
  return (
    <div class={classes("verdict", refused && "refused", accepted && "accepted")}>
      <p role="status">
        <b>{verdictText(version, playing)}</b>
      </p>
      {(refused || accepted) && <Log version={version} />}
      <Receipt version={version} />
    </div>
  );
}

async function submit(whose: Whose, body: Blob) {
  try {
    return (await fetchJson<Response<"Submit">>(route("versions", whose), body)).version;
  } catch (error) {
    if (!(error instanceof CallError)) throw error;
    throw new Error("no receipt came. Unless a new version appears below, upload it again");
  }
}

interface Props {
  arena: Arena;
  whose: Whose;
  entrant: Entrant;
  closed: boolean;
}

export function Upload({ arena, whose, entrant, closed }: Props) {
  const action = useAction();
  const [receipt, setReceipt] = useState<Version>();
  const { maxUploadMb } = arena.limits;
  const upload = (files: Picked[] | Promise<Picked[]>) =>
    action.run(async () =>
      setReceipt(await submit(whose, await uploadBody(await files, maxUploadMb))),
    );
  const dragging = useDrops((transfer) => action.busy || upload(droppedFiles(transfer)));
  const picker = { busy: action.busy, onPick: (files: File[]) => upload(chosenFiles(files)) };
  const latest =
    receipt && receipt.number > (entrant.latest?.number ?? 0) ? receipt : entrant.latest;
  const last = entrant.playing && `Version ${entrant.playing.number} is the one that counts.`;
  return (
    <Card title={whose.id ? "Upload for this student" : "Upload"}>
      {closed ? (
        <p>Uploads are closed. {last ?? "No version was accepted."}</p>
      ) : (
        <div class={classes("drop", dragging && "dragging")}>
          <Icon name="upload" />
          <p>{action.busy ? "Uploading…" : "Drop a file, a folder or an archive here"}</p>
          <div class="row">
            <FilePicker primary label="Choose files" kind="files" {...picker} />
            <FilePicker label="Choose a folder" kind="folder" {...picker} />
          </div>
          <p class="note">
            Up to {maxUploadMb} MB. {whose.id && "The deadline does not hold for the staff. "}
            The last version that is accepted counts.
          </p>
        </div>
      )}
      <Problem error={action.error} />
      {latest && !action.busy && (
        <Verdict key={latest.number} whose={whose} latest={latest} playing={entrant.playing} />
      )}
    </Card>
  );
}
