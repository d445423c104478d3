// The bridge's routes for what the socket cannot carry: cookies, uploads and downloads.
import { CallError } from "../api/socket";

type Query = Record<string, string | number | undefined>;

export function route(name: string, query: Query = {}) {
  const pairs = Object.entries(query).flatMap(([key, value]) =>
    value ? `${key}=${encodeURIComponent(value)}` : [],
  );
  return `/api/v1/${name}${pairs.length ? "?" : ""}${pairs.join("&")}`;
}

/** With a body, it is a POST. */
export async function fetchJson<T>(path: string, body?: BodyInit): Promise<T> {
  const response = await fetch(path, body === undefined ? {} : { method: "POST", body }).catch(
    () => {
      throw new CallError("unavailable", "the server did not answer");
    },
  );
  if (response.ok) return (await response.json()) as T;
  // A proxy's own errors are pages of HTML.
  const isOurs = response.headers.get("Content-Type")?.startsWith("text/plain");
  throw new Error(isOurs ? (await response.text()).trim() : `the server said ${response.status}`);
}
