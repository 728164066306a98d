import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Device } from "../api/types";
import { Choice } from "../components/choice";
import { Page } from "../components/page";
import { useChoiceInAddress } from "../router";
import { mainReading } from "./figures";
import { History } from "./history";
import { TestOutcome } from "./outcome";
import { Pad } from "./pad";
import { useWheelSamples } from "./page_input";
import { useTest } from "./use_session";

const modes = [
  ["guided", "Guided"],
  ["free", "Free"],
] as const;

const counted =
  "Count the clicks under your finger yourself, then press Enter. Only this can show skipped notches.";

/** A stage with `events` moves on by itself, once it has so many and the wheel has come to rest. */
const stages = [
  { title: "Scroll down as you usually do", hint: "A few ordinary flicks, then stop.", events: 20 },
  { title: "Now scroll up", hint: "A few ordinary flicks, then stop.", events: 20 },
  {
    title: "Scroll down slowly, notch by notch",
    hint: "About ten notches, then stop.",
    events: 10,
  },
  { title: "Now up, just as slowly", hint: "About ten notches, then stop.", events: 10 },
  { title: "Scroll down exactly 24 notches", hint: counted },
  { title: "And up exactly 24 notches", hint: counted },
];
const restMs = 1500;
// A wheel that has not turned round may belong to someone who has yet to read the new stage.
const restBeforeTurningMs = 6000;

export function WheelPage({ devices, subject }: { devices: Device[]; subject?: Device }): VNode {
  const [variant, setVariant] = useChoiceInAddress("variant", modes, "guided");
  const [stage, setStage] = useState({ index: 0, eventsBefore: 0, wayBefore: 0 });
  const test = useTest();
  const reading = mainReading(test.progress ?? {});
  const events = reading?.reading === "wheel" ? reading.events : 0;
  const way = reading?.reading === "wheel" ? Math.sign(reading.trace.at(-1)?.notches ?? 0) : 0;
  const asked = test.isRunning && variant === "guided" ? stages[stage.index] : undefined;
  const done = asked?.events ? (events - stage.eventsBefore) / asked.events : 0;

  useWheelSamples(test);

  function enter(index: number, eventsBefore: number, wayBefore: number): void {
    test.add({ type: "stage", ms: performance.now(), value: index });
    setStage({ index, eventsBefore, wayBefore });
  }
  function start(): void {
    test.start({ kind: "wheel", variant, device_id: subject?.id });
    if (variant === "guided") enter(0, 0, 0);
  }
  const isLast = !asked || stage.index === stages.length - 1;
  const next = () => (isLast ? test.finish() : enter(stage.index + 1, events, way));
  useEffect(() => {
    const rest = way === stage.wayBefore ? restBeforeTurningMs : restMs;
    const timer = done >= 1 ? setTimeout(next, rest) : undefined;
    return () => clearTimeout(timer);
  }, [done]);

  const idle =
    variant === "guided"
      ? {
          title: "Six short stages",
          hint: "Ordinary, slow and counted scrolling, each down and then up. About a minute.",
        }
      : {
          title: "Scroll as you like",
          hint: "Both ways, fast and slow, for 30 to 60 seconds. The page holds still meanwhile.",
        };
  return (
    <Page
      title="Wheel test"
      lead={
        subject
          ? `For ${subject.name}. The result goes on its trend.`
          : "Finds a wheel that jumps the wrong way, skips notches or counts them twice."
      }
      actions={
        <Choice
          name="Kind of test"
          options={modes}
          value={variant}
          onChange={(next) => {
            test.reset();
            setVariant(next);
          }}
          disabled={test.isRunning}
        />
      }
    >
      <Pad
        test={test}
        {...(asked ?? idle)}
        progress={asked && (stage.index + Math.min(1, done)) / stages.length}
        onStart={start}
        next={[isLast ? "Finish" : "Next stage", next]}
      />
      <TestOutcome kind="wheel" test={test} devices={devices} />
      {!test.isRunning && <History kind="wheel" devices={devices} />}
    </Page>
  );
}
