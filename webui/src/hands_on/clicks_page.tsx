import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Device } from "../api/types";
import { Choice } from "../components/choice";
import { Page } from "../components/page";
import { fixed, plural } from "../format";
import { useChoiceInAddress } from "../router";
import { ClickScore } from "./clicks_reading";
import { mainReading } from "./figures";
import { History } from "./history";
import { TestOutcome } from "./outcome";
import { useTest } from "./use_session";

const durations = [
  ["1s", "1 s"],
  ["2s", "2 s"],
  ["5s", "5 s"],
  ["10s", "10 s"],
  ["30s", "30 s"],
  ["60s", "60 s"],
  ["100s", "100 s"],
] as const;
const inputs = [
  [false, "Mouse"],
  [true, "Touch"],
] as const;

/** The smallest step of the page's clock, which some browsers make coarse on purpose. */
function clockStep(): number {
  const steps = Array.from({ length: 3 }, () => {
    const start = performance.now();
    let now = start;
    while (now === start) now = performance.now();
    return now - start;
  });
  // A busy computer can make any one step look long.
  return Math.min(...steps);
}

export function ClicksPage({ devices }: { devices: Device[] }): VNode {
  const [variant, setVariant] = useChoiceInAddress("variant", durations, "5s");
  const seconds = Number.parseInt(variant, 10);
  const [isTouch, setTouch] = useChoiceInAddress("touch", inputs, false);
  const [clicks, setClicks] = useState(0);
  // A ref, since clicks can come faster than renders. Once locked, only the other button unlocks.
  const run = useRef<{ endsAt: number; isLocked: boolean }>();
  const test = useTest();

  function lockIfOver(): void {
    const now = performance.now();
    if (!run.current || run.current.isLocked || now <= run.current.endsAt) return;
    run.current.isLocked = true;
    test.add({ type: "end", ms: now, value: clockStep() });
    test.finish();
  }
  useEffect(() => {
    if (!test.isRunning) return;
    const timer = setInterval(lockIfOver, 4);
    return () => clearInterval(timer);
  }, [test.isRunning]);

  function press(event: PointerEvent): void {
    if (event.button !== 0) return;
    if (!run.current) {
      run.current = { endsAt: event.timeStamp + 1000 * seconds, isLocked: false };
      test.start({ kind: "clicks", variant });
    }
    const isLate = event.timeStamp >= run.current.endsAt;
    if (isLate) lockIfOver();
    if (isLate || run.current.isLocked || test.error) return;
    const byTouch = event.pointerType === "touch";
    test.add({ type: byTouch ? "touch" : "press", ms: event.timeStamp });
    if (byTouch !== isTouch) setTouch(byTouch);
    setClicks((count) => count + 1);
  }
  function release(event: PointerEvent): void {
    if (event.button === 0 && event.pointerType !== "touch")
      test.add({ type: "release", ms: event.timeStamp });
  }
  function again(): void {
    run.current = undefined;
    setClicks(0);
    test.reset();
  }

  const isOver = run.current !== undefined && (run.current.isLocked || !test.isRunning);
  const left = Math.max(0, ((run.current?.endsAt ?? 0) - performance.now()) / 1000);
  const score = mainReading(test.result ?? {});
  let hint = "The first click starts the clock.";
  if (run.current)
    hint = isOver ? (test.error ? "Void." : "Time is up.") : `${fixed(left, 1)} s left`;
  return (
    <Page
      title="Click speed"
      lead={<a href="#/tests/ranks">See the ranks</a>}
      actions={
        <Choice
          name="Duration"
          options={durations}
          value={variant}
          disabled={test.isRunning}
          onChange={(next) => {
            again();
            setVariant(next);
          }}
        />
      }
    >
      {score?.reading === "clicks" ? (
        <ClickScore clicks={score} />
      ) : (
        <button
          type="button"
          class={`pad target ${isOver ? "locked" : test.isRunning ? "running" : ""}`}
          aria-disabled={isOver}
          onPointerDown={press}
          onPointerUp={release}
          onContextMenu={(event) => event.preventDefault()}
        >
          <span class="headline">
            {run.current ? plural(clicks, "click") : "Click here, as fast as you can"}
          </span>
          <span>{hint}</span>
        </button>
      )}
      <div class="row">
        <button
          type="button"
          class={isOver ? "primary" : ""}
          disabled={!run.current}
          onClick={again}
        >
          Try again
        </button>
      </div>
      <TestOutcome kind="clicks" test={test} devices={devices} />
      <div class="row">
        <Choice name="History of" options={inputs} value={isTouch} onChange={setTouch} />
      </div>
      <History
        kind="clicks"
        variant={`${variant}${isTouch ? "-touch" : ""}`}
        title={`History, ${seconds} s`}
        devices={devices}
      />
    </Page>
  );
}
