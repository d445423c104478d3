// What a student dropped or chose, as the body of an upload.
import { sizeText } from "./words";

export interface Picked {
  /** With "/" between folders. */
  path: string;
  file: File;
}

const MAX_FILES = 2000;

// As `arbiter submit` does, leave out what tools put in a folder, and builds and environments.
const isLitter = (name: string) => /^\.|^__pycache__$|^__MACOSX$|\.o$/.test(name);
const MARK_OF_A_TOOL = /\/(CMakeCache\.txt|pyvenv\.cfg)$/;

/** An upload has only files, and a build or a bot may need an empty obj/ or logs/. */
const markOf = (folder: string): Picked => ({
  path: `${folder}/.keep`,
  file: new File([], ".keep"),
});

export const chosenFiles = (files: File[]): Picked[] =>
  files.map((file) => ({ path: file.webkitRelativePath || file.name, file }));

async function filesUnder(entry: FileSystemEntry): Promise<Picked[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Picked[] = [];
  // A reader gives a folder's entries a batch at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (!batch.length) return found.length ? found : [markOf(entry.fullPath.slice(1))];
    const wanted = batch.filter(({ name }) => !isLitter(name));
    found.push(...(await Promise.all(wanted.map(filesUnder))).flat());
  }
}

/** Call it during the event, after which the browser empties `transfer`. */
export async function droppedFiles(transfer: DataTransfer): Promise<Picked[]> {
  const items = [...transfer.items].filter(({ kind }) => kind === "file");
  const read = async (item: DataTransferItem) => {
    const entry = item.webkitGetAsEntry();
    return entry ? filesUnder(entry) : chosenFiles([item.getAsFile()!]);
  };
  return (await Promise.all(items.map(read))).flat();
}

/** A folder's own name is no part of the entry. */
function withoutTopFolder(files: Picked[]) {
  const top = `${files[0]?.path.split("/")[0]}/`;
  if (!files.every(({ path }) => path.startsWith(top))) return files;
  return files.map(({ path, file }) => ({ path: path.slice(top.length), file }));
}

function withoutLitter(files: Picked[]) {
  const toolFolders = files
    .filter(({ path }) => MARK_OF_A_TOOL.test(path))
    .map(({ path }) => path.replace(MARK_OF_A_TOOL, "/"));
  const isOwn = (path: string) =>
    !path.split("/").some(isLitter) && !toolFolders.some((folder) => path.startsWith(folder));
  const kept = files.filter(({ path }) => isOwn(path));
  const folders = new Set(files.map(({ path }) => path.slice(0, path.lastIndexOf("/") + 1)));
  const emptied = [...folders].filter(
    (folder) => folder && isOwn(folder) && !kept.some(({ path }) => path.startsWith(folder)),
  );
  return kept.length ? [...kept, ...emptied.map((folder) => markOf(folder.slice(0, -1)))] : [];
}

/** Each file is a line "SIZE PATH", and then its bytes. */
export async function uploadBody(picked: Picked[], maxMb: number) {
  const files = withoutLitter(withoutTopFolder(picked));
  if (!files.length) throw new Error("there is no file to upload");
  if (files.length > MAX_FILES)
    throw new Error(`an upload may have ${MAX_FILES} files, and this has ${files.length}`);
  const bytes = files.reduce((sum, { file }) => sum + file.size, 0);
  if (bytes > maxMb * 2 ** 20) {
    const largest = files.reduce((a, b) => (b.file.size > a.file.size ? b : a));
    throw new Error(
      `an upload may have ${maxMb} MB, and this has ${sizeText(bytes)}. Its largest file is ${largest.path}`,
    );
  }
  // Read now, so that a file that has changed or gone is not taken for a fault of the network.
  const parts = files.map(async ({ path, file }) => {
    const content = await file.arrayBuffer().catch(() => {
      throw new Error(`the file ${path} cannot be read. Choose it again`);
    });
    return [`${content.byteLength} ${encodeURIComponent(path)}\n`, content];
  });
  return new Blob((await Promise.all(parts)).flat());
}
