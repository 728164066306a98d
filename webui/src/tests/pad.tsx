import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { TestControl } from "./use_test";

interface Props {
  test: TestControl;
  title: string;
  hint: ComponentChildren;
  /** From 0 to 1. */
  progress?: number;
  onStart: () => void;
  /** The button that moves a running test on. */
  next: [label: string, action: () => void];
}

/** The instructions and buttons of a test that is started by hand. */
export function Pad({ test, title, hint, progress, onStart, next }: Props): VNode {
  const pad = useRef<HTMLElement>(null);
  useEffect(() => {
    if (test.isRunning) pad.current?.scrollIntoView({ block: "nearest" });
  }, [test.isRunning]);
  const start = test.result || test.error ? "Test again" : "Start";
  return (
    <section ref={pad} class={test.isRunning ? "pad running" : "pad"} aria-label="Test">
      <div role="status">
        <h2>{title}</h2>
        <p class="quiet">{hint}</p>
      </div>
      {test.isRunning && progress !== undefined && (
        <progress aria-label="Progress" value={progress} />
      )}
      <div class="row">
        <button type="button" class="primary" onClick={test.isRunning ? next[1] : onStart}>
          {test.isRunning ? next[0] : start}
        </button>
        {test.isRunning && (
          <button type="button" onClick={test.reset}>
            Cancel
          </button>
        )}
      </div>
    </section>
  );
}
