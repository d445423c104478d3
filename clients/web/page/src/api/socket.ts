// Calls and streams over the bridge's one WebSocket, which is opened again whenever it breaks.
import { Store } from "../store";
import type { Method, Request, Response } from "./types";

export class CallError extends Error {
  constructor(
    readonly kind: string,
    message: string,
  ) {
    super(message);
  }

  /** The same call may well succeed a little later. */
  get transient() {
    return ["unavailable", "cancelled", "over-limit"].includes(this.kind);
  }
}

interface OpenCall {
  frame: string;
  onResponse: (response: never) => void;
  onEnd: (failure?: CallError) => void;
}

const RETRY_MS = 1000;

// Silence is counted in ticks, and not by the clock, so that a busy or sleeping page sees none.
const TICK_MS = 200;
const PING_TICKS = 3;
const STALLED_TICKS = 8;
const LOST_TICKS = 100;

export const connectionLost = new Store(false);

/** The socket is open or opening, but the server does not answer. Calls stay under way. */
export const connectionStalled = new Store(false);

const lostConnection = () => new CallError("unavailable", "the connection was lost");

const calls = new Map<number, OpenCall>();
let lastId = 0;
let socket: WebSocket | undefined;
let silentTicks = 0;

function send(frame: string) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(frame);
}

function receive(frame: string) {
  silentTicks = 0;
  if (connectionStalled.value) connectionStalled.set(false);
  const [, id, verb, body = ""] = /^(\d+) (\w+) ?(.*)$/s.exec(frame) ?? [];
  const open = calls.get(Number(id));
  if (!open) return;
  if (verb === "response") return open.onResponse(JSON.parse(body) as never);
  calls.delete(Number(id));
  const [kind = "", ...words] = body.split(" ");
  open.onEnd(verb === "end" ? undefined : new CallError(kind, words.join(" ")));
}

function disconnect() {
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = undefined;
  connectionLost.set(true);
  const broken = [...calls.values()];
  calls.clear();
  for (const open of broken) open.onEnd(lostConnection());
  setTimeout(connect, RETRY_MS);
}

function connect() {
  silentTicks = 0;
  socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/api/v1/socket`);
  socket.onmessage = (event) => receive(event.data as string);
  socket.onclose = disconnect;
  socket.onopen = () => {
    silentTicks = 0;
    connectionLost.set(false);
    connectionStalled.set(false);
    for (const open of calls.values()) send(open.frame);
  };
}

// A browser may take minutes to notice that a network has gone, so a quiet socket is put to a test.
function checkConnection() {
  silentTicks += 1;
  if (silentTicks === PING_TICKS) send("0 ping");
  if (silentTicks === STALLED_TICKS) connectionStalled.set(true);
  if (silentTicks === LOST_TICKS) disconnect();
}

export function stayConnected() {
  connect();
  setInterval(checkConnection, TICK_MS);
}

/** Settles when the stream ends. After an abort it never does. */
export function stream<M extends Method>(
  method: M,
  request: Request<M>,
  onResponse: (response: Response<M>) => void,
  signal?: AbortSignal,
): Promise<void> {
  return new Promise((resolve, reject) => {
    if (signal?.aborted) return;
    const id = ++lastId;
    const frame = `${id} ${method} ${JSON.stringify(request)}`;
    const cancel = () => calls.delete(id) && send(`${id} cancel`);
    const onEnd = (failure?: CallError) => {
      signal?.removeEventListener("abort", cancel);
      if (failure) reject(failure);
      else resolve();
    };
    signal?.addEventListener("abort", cancel);
    calls.set(id, { frame, onResponse, onEnd });
    send(frame);
  });
}

export async function call<M extends Method>(method: M, request: Request<M>) {
  let answer: Response<M> | undefined;
  await stream(method, request, (response) => (answer = response));
  return answer!;
}

export function pause(milliseconds: number) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Waits this long, and fails as a call would if the connection is lost meanwhile. */
export function watchConnection(milliseconds: number) {
  return new Promise<void>((resolve, reject) => {
    const check = (lost: boolean) => lost && reject(lostConnection());
    const unsubscribe = connectionLost.subscribe(check);
    check(connectionLost.value);
    void pause(milliseconds).then(unsubscribe).then(resolve);
  });
}

/** Does the work again after each transient failure, until it succeeds or the signal aborts. */
export async function persist(work: () => Promise<void>, signal: AbortSignal) {
  while (!signal.aborted) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof CallError && error.transient)) throw error;
    }
    // With no connection the next try waits anyway, and goes out the moment there is one.
    if (!connectionLost.value) await pause(RETRY_MS);
  }
}
