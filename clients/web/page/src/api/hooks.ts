import { useEffect, useState } from "preact/hooks";

import { type CallError, pause, persist, stream } from "./socket";
import type { GameType, Method, Request, Response } from "./types";

export interface Answer<T> {
  /** While a changed request is under way, still the answer to the one before. */
  data?: T;
  error?: CallError;
}

/** The latest response of a call or a stream, which outlasts a lost connection. */
export function useAnswer<M extends Method>(
  method: M,
  request: Request<M> | undefined,
  { repeatMs = 0 } = {},
): Answer<Response<M>> {
  const [answer, setAnswer] = useState<Answer<Response<M>>>({});
  const json = request && JSON.stringify(request);
  useEffect(() => {
    if (!json) return setAnswer({});
    const control = new AbortController();
    const { signal } = control;
    const ask = () =>
      stream(method, JSON.parse(json) as Request<M>, (data) => setAnswer({ data }), signal);
    void (async () => {
      do {
        await persist(ask, signal).catch((error: CallError) => setAnswer({ error }));
        await pause(repeatMs);
      } while (repeatMs && !signal.aborted);
    })();
    return () => control.abort();
  }, [method, json, repeatMs]);
  return answer;
}

let knownTypes: GameType[] | undefined;

export function useGameTypes(): GameType[] | undefined {
  const [request] = useState(knownTypes ? undefined : { pageSize: 1000 });
  const { data } = useAnswer("ListGameTypes", request);
  return (knownTypes ??= data?.gameTypes);
}

/**
 * The type of one game. Its library may be one that is not listed, and the type's name is then the
 * NAME@HASH by which a request gets those very rules.
 */
export function useTypeOf(game?: { game: string; rulesHash: string }): GameType | undefined {
  const types = useGameTypes();
  const listed = types?.find(
    (type) => type.name === game?.game && type.rulesHash === game.rulesHash,
  );
  const name = game?.rulesHash ? `${game.game}@${game.rulesHash}` : game?.game;
  const { data } = useAnswer("GetGameType", types && name && !listed ? { game: name } : undefined);
  return listed ?? (data?.gameType && name ? { ...data.gameType, name } : undefined);
}

export function useGameTitles(): (game: string) => string {
  const types = useGameTypes();
  return (game) => types?.find((type) => type.name === game)?.title ?? game;
}

/** For what a button does: whether it is under way, and why it last failed. */
export function useAction() {
  const [state, setState] = useState<{ busy: boolean; error?: Error }>({ busy: false });
  const run = (work: () => Promise<unknown>) => {
    setState({ busy: true });
    work().then(
      () => setState({ busy: false }),
      (error: Error) => setState({ busy: false, error }),
    );
  };
  /** Gives a reason without doing any work. An empty one takes the last away. */
  const refuse = (reason: string) =>
    setState(({ busy }) => ({ busy, error: reason ? new Error(reason) : undefined }));
  return { ...state, run, refuse };
}

export type Action = ReturnType<typeof useAction>;
