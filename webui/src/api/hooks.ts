import { useEffect, useRef, useState } from "preact/hooks";
import { type ApiError, call, token } from "./client";
import { isConnected, refresh, retryMs, useLive } from "./live";
import { affects } from "./subjects";

export interface Fetched<Data> {
  data?: Data;
  error?: ApiError;
}

/**
 * A route's data, fetched again when the daemon reports a change that affects it and, with
 * `whileScrollingMs`, that often while a wheel turns. The old data stays on show until the new has
 * arrived, unless it has been deleted. After a failure, any change is a reason to try again.
 */
export function useApi<Data>(route: string, whileScrollingMs?: number): Fetched<Data> {
  const [fetched, setFetched] = useState<Fetched<Data>>({});
  const [edition, setEdition] = useState(0);
  const pending = useRef<{ timer: number; due: number }>();

  useLive((message) => {
    if (message.type === "changed" && !affects(message.subject, route) && !fetched.error) return;
    const delay = message.type === "changed" ? 50 : whileScrollingMs;
    if (delay === undefined) return;
    const due = performance.now() + delay;
    if (pending.current && pending.current.due <= due) return;
    clearTimeout(pending.current?.timer);
    const timer = setTimeout(() => {
      pending.current = undefined;
      setEdition((last) => last + 1);
    }, delay);
    pending.current = { timer, due };
  });

  useEffect(() => {
    let isWanted = true;
    call<Data>("GET", route).then(
      (data) => isWanted && setFetched({ data }),
      (error: ApiError) =>
        isWanted &&
        setFetched(({ data }) => ({ data: error.status === 404 ? undefined : data, error })),
    );
    return () => {
      isWanted = false;
    };
  }, [route, edition]);

  // A page that is not signed in has no connection to tell it that the daemon is back.
  useEffect(() => {
    if (fetched.error?.status !== 0 || token()) return;
    const timer = setTimeout(() => setEdition((last) => last + 1), retryMs);
    return () => clearTimeout(timer);
  }, [fetched]);
  return fetched;
}

export interface Action {
  run: (work: () => Promise<unknown>) => Promise<void>;
  error?: string;
  isRunning: boolean;
}

/** For a button or a form: one change at a time, with its refusal kept for showing. */
export function useAction(): Action {
  const [error, setError] = useState<string>();
  const isBusy = useRef(false);
  const [isRunning, setRunning] = useState(false);
  async function run(work: () => Promise<unknown>): Promise<void> {
    if (isBusy.current) return;
    isBusy.current = true;
    setRunning(true);
    try {
      await work();
      setError(undefined);
      // While connected, the page hears from the daemon what the action has changed.
      if (!isConnected()) refresh();
    } catch (refusal) {
      setError((refusal as Error).message);
      refresh(); // a refusal often means that the page was out of date
    }
    isBusy.current = false;
    setRunning(false);
  }
  return { run, error, isRunning };
}
