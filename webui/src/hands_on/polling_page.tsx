import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Device } from "../api/types";
import { Choice } from "../components/choice";
import { Page } from "../components/page";
import { useChoiceInAddress } from "../router";
import { mainReading } from "./figures";
import { History } from "./history";
import { IntervalLog } from "./intervals";
import { TestOutcome } from "./outcome";
import { Pad } from "./pad";
import { useMoveSamples } from "./page_input";
import { StutterPanel } from "./stutter_panel";
import { type TestControl, useTest, useWindowEvent } from "./use_session";

type Variant = "mouse" | "keyboard" | "controller";

const variants = [
  ["mouse", "Mouse"],
  ["keyboard", "Keyboard"],
  ["controller", "Controller"],
] as const;

const instructions: Record<Variant, { title: string; hint: string }> = {
  mouse: {
    title: "Move the mouse in quick circles",
    hint: "The one that you move is the one tested. Add a few flicks, as fast as you can, to try its sensor. Office mice usually run at 125 Hz, Bluetooth ones at 67 to 133, and gaming mice at 1,000 or more.",
  },
  keyboard: {
    title: "Type anything, quickly",
    hint: "Only the times count, and they are gone when the test ends. Escape cancels. 125 Hz is usual, and 1,000 for gaming keyboards.",
  },
  controller: {
    title: "Turn a stick in circles",
    hint: "Press a button first, so that the browser sees it; the display's rate caps the browser's figure. Most controllers run at 125 Hz, premium ones at up to 1,000.",
  },
};
const lengths = [
  [10, "10 seconds"],
  [60, "A minute"],
] as const;

function useBrowserSamples(test: TestControl, variant: Variant): void {
  const isOn = (wanted: Variant) => test.isRunning && variant === wanted;
  useMoveSamples(test, isOn("mouse"));

  useWindowEvent("keydown", isOn("keyboard"), (event) => {
    if (event.key === "Escape") return test.reset();
    event.preventDefault();
    if (!event.repeat) test.add({ type: "key", ms: event.timeStamp });
  });
  // Firefox presses a focused button when Space comes up.
  useWindowEvent("keyup", isOn("keyboard"), (event) => event.preventDefault());

  useEffect(() => {
    if (!isOn("controller")) return;
    let before: string | undefined;
    let frame = requestAnimationFrame(function look(ms) {
      const state = JSON.stringify(
        navigator
          .getGamepads()
          .map((pad) => pad && [pad.axes, pad.buttons.map(({ value }) => value)]),
      );
      if (before !== undefined && state !== before) test.add({ type: "change", ms });
      before = state;
      frame = requestAnimationFrame(look);
    });
    return () => cancelAnimationFrame(frame);
  }, [isOn("controller")]);
}

function NoControllerNotice(): VNode | null {
  const look = () => navigator.getGamepads().some(Boolean);
  const [isSeen, setSeen] = useState(look);
  useEffect(() => {
    const timer = setInterval(() => setSeen(look()), 250);
    return () => clearInterval(timer);
  }, []);
  return isSeen ? null : (
    <p class="notice" role="status">
      <strong>No controller found</strong>
      Connect one, and press any of its buttons to wake it. A browser sees a controller only after
      that.
    </p>
  );
}

export function PollingPage({ devices, subject }: { devices: Device[]; subject?: Device }): VNode {
  const [variant, setVariant] = useChoiceInAddress<Variant>("variant", variants, "mouse");
  const [seconds, setSeconds] = useChoiceInAddress<number>("seconds", lengths, 10);
  const log = useRef(new IntervalLog());
  const activeSince = useRef<number>();
  const test = useTest((progress) => {
    log.current.add(progress);
    if (mainReading(progress)) activeSince.current ??= performance.now();
  });
  useBrowserSamples(test, variant);
  const done = (performance.now() - (activeSince.current ?? Infinity)) / (1000 * seconds);
  useEffect(() => {
    if (done >= 1) test.finish();
  });

  function start(): void {
    log.current = new IntervalLog();
    activeSince.current = undefined;
    test.start({ kind: "polling", variant, device_id: subject?.id });
  }
  function choose(next: Variant): void {
    test.reset();
    setVariant(next);
  }
  return (
    <Page
      title="Polling rate"
      lead="How often a device really reports, and how fast a mouse can move without losing track."
      actions={
        <>
          <Choice
            name="Length"
            options={lengths}
            value={seconds}
            onChange={setSeconds}
            disabled={test.isRunning}
          />
          <Choice
            name="Device"
            options={variants}
            value={variant}
            onChange={choose}
            disabled={test.isRunning}
          />
        </>
      }
    >
      <Pad
        test={test}
        {...instructions[variant]}
        progress={Math.max(0, done)}
        isTyped={variant === "keyboard"}
        onStart={start}
        next={["Finish now", test.finish]}
      />
      {variant === "controller" && !test.started?.hears_device && !test.result && (
        <NoControllerNotice />
      )}
      <TestOutcome kind="polling" test={test} devices={devices} intervals={log.current.data} />
      {!test.isRunning && variant === "mouse" && <StutterPanel device={subject} />}
      {!test.isRunning && <History kind="polling" variant={variant} devices={devices} />}
    </Page>
  );
}
