import type { ComponentChildren, VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { TestControl } from "./use_session";

interface Props {
  test: TestControl;
  title: string;
  hint: ComponentChildren;
  /** From 0 to 1. */
  progress?: number;
  /** Whether the test is taken by typing. */
  isTyped?: boolean;
  onStart: () => void;
  /** The button that moves a running test on. */
  next: [label: string, action: () => void];
}

/** The instructions and buttons of a test that is started by hand. */
export function Pad({ test, title, hint, progress, isTyped, onStart, next }: Props): VNode {
  const pad = useRef<HTMLElement>(null);
  useEffect(() => {
    if (test.isRunning) pad.current?.scrollIntoView({ block: "nearest" });
  }, [test.isRunning]);
  // Typing goes on after the test has ended, and a Space or an Enter would press a focused button.
  const hasBegun = test.isRunning || test.result !== undefined;
  useLayoutEffect(() => {
    if (isTyped && hasBegun) pad.current?.focus({ preventScroll: true });
  }, [test.isRunning]);

  const start = test.result || test.error ? "Test again" : "Start";
  return (
    <section
      ref={pad}
      class={test.isRunning ? "pad running" : "pad"}
      aria-label="Test"
      tabIndex={-1}
      onKeyDown={(event) =>
        event.key === " " && event.target === pad.current && event.preventDefault()
      }
    >
      <div role="status">
        <h2>{title}</h2>
        <p class="quiet">{hint}</p>
      </div>
      {test.isRunning && progress !== undefined && (
        <progress aria-label="Progress" value={progress} />
      )}
      <div class="row">
        <button
          type="button"
          class="primary"
          onClick={() => (test.isRunning ? next[1]() : onStart())}
        >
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
