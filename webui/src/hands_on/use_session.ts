import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { NewTest, Progress, Result, Sample, Test } from "../api/types";
import { Session } from "./session";

interface TestState {
  isRunning: boolean;
  started?: Test;
  progress?: Progress;
  result?: Result;
  error?: string;
}

export interface TestControl extends TestState {
  start: (test: NewTest) => void;
  add: (sample: Sample) => void;
  name: (controller: string) => void;
  finish: () => void;
  /** Ends the running test with no result, and shows why. */
  abandon: (reason: string) => void;
  /** Ends any running test with no result, and clears the last one's. */
  reset: () => void;
}

/** `onProgress` sees every answer, even one that a render skips. */
export function useTest(onProgress?: (progress: Progress) => void): TestControl {
  const [state, setState] = useState<TestState>({ isRunning: false });
  const session = useRef<Session>();
  useEffect(() => () => session.current?.cancel(), []);

  function start(test: NewTest): void {
    session.current?.cancel();
    setState({ isRunning: true });
    session.current = new Session(test, {
      onStarted: (started) => setState((old) => ({ ...old, started })),
      onProgress: (progress) => {
        onProgress?.(progress);
        setState((old) => ({ ...old, progress }));
      },
      onResult: (result) => setState(({ started }) => ({ isRunning: false, started, result })),
      onVoid: (error) => setState(({ started }) => ({ isRunning: false, started, error })),
    });
  }
  return {
    ...state,
    start,
    add: (sample) => session.current?.add(sample),
    name: (controller) => {
      if (session.current) session.current.name = controller;
    },
    finish: () => session.current?.finish(),
    abandon: (reason) => session.current?.cancel(reason),
    reset: () => {
      session.current?.cancel();
      setState({ isRunning: false });
    },
  };
}

/** Listens on the window while `isOn`, and may prevent the event's default. */
export function useWindowEvent<Name extends keyof WindowEventMap>(
  name: Name,
  isOn: boolean,
  handler: (event: WindowEventMap[Name]) => void,
): void {
  const latest = useRef(handler);
  latest.current = handler;
  useLayoutEffect(() => {
    if (!isOn) return;
    const forward = (event: WindowEventMap[Name]) => latest.current(event);
    addEventListener(name, forward, { passive: false });
    return () => removeEventListener(name, forward);
  }, [name, isOn]);
}
