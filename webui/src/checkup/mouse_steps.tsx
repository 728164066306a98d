import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ButtonChips } from "../hands_on/controller_reading";
import {
  letGoWithinMs,
  useAfter,
  useButtonSamples,
  useMoveSamples,
  useWheelSamples,
} from "../hands_on/page_input";
import { Prompt } from "../hands_on/prompt";
import { RulerPrompt } from "../hands_on/ruler";
import { useWindowEvent } from "../hands_on/use_session";
import { MousePicture } from "./mouse_picture";
import type { Step, StepProps } from "./step";

const settleMs = 700;
const patienceMs = 20_000;

function Buttons({ test, reading, finish }: StepProps): VNode {
  useButtonSamples(test);
  const buttons = reading?.reading === "buttons" ? reading.buttons : [];
  const waiting = buttons.filter(({ answer }) => answer === "none");
  const isHeld = buttons.some(({ down, answer }) => down && answer !== "stuck");
  const seemsStuck = buttons.some(({ answer }) => answer === "stuck");
  const lastWait = seemsStuck ? letGoWithinMs : settleMs;
  function moveOn(): void {
    if (waiting.length > 0) test.add({ type: "end", ms: performance.now(), value: 0 });
    finish();
  }
  useAfter(
    buttons.length > 0 && !isHeld && (waiting.length > 0 ? patienceMs : lastWait),
    moveOn,
    waiting.length,
  );
  return (
    <Prompt
      title="Press every button once"
      hint={
        seemsStuck
          ? "Let go of every button. One that stays down is stuck."
          : "Press the wheel too, and the two on the side. If a button does not answer or is not there, say so below."
      }
    >
      <MousePicture buttons={buttons} />
      <ButtonChips buttons={buttons} />
      <div class="row">
        {waiting.map(({ code, name }) => (
          <button
            key={code}
            type="button"
            onClick={() => test.add({ type: "absent", ms: performance.now(), value: code })}
          >
            It has no {name.toLowerCase()}
          </button>
        ))}
        {waiting.length > 0 && (
          <button type="button" onClick={finish}>
            The rest do not answer
          </button>
        )}
      </div>
    </Prompt>
  );
}

function Clicks({ test, reading, finish }: StepProps): VNode {
  useButtonSamples(test);
  const presses = reading?.reading === "chatter" ? reading.presses : 0;
  useAfter(presses >= 20 && settleMs, finish, presses);
  return (
    <Prompt
      title="Click here 20 times"
      hint="Make single clicks at an easy pace, with both the left and the right button."
      progress={presses / 20}
    />
  );
}

function Drag({ test, reading, finish }: StepProps): VNode {
  useButtonSamples(test);
  const [heldSince, setHeldSince] = useState<number>();
  useWindowEvent("mousedown", true, (event) => setHeldSince(event.timeStamp));
  useWindowEvent("mouseup", true, () => setHeldSince(undefined));
  const isEnough =
    reading?.reading === "chatter" &&
    ((reading.longest_hold_ms ?? 0) >= 2000 || reading.chatters > 0);
  useAfter(isEnough && heldSince === undefined && settleMs, finish);
  return (
    <Prompt
      title="Hold the left button, and drag"
      hint="Move the mouse about until the bar is full, and then let go."
      progress={isEnough ? 1 : heldSince === undefined ? 0 : (performance.now() - heldSince) / 3000}
    />
  );
}

function Wheel({ test, reading, finish, leave, leaveAsAbsent }: StepProps): VNode {
  useWheelSamples(test);
  const events = reading?.reading === "wheel" ? reading.events : 0;
  const [ticksDown, setTicksDown] = useState<number>();
  const isUp = ticksDown !== undefined;
  useEffect(() => test.add({ type: "stage", ms: performance.now(), value: Number(isUp) }), [isUp]);
  const done = (events - (ticksDown ?? 0)) / 15;
  const moveOn = () => (isUp ? finish() : setTicksDown(events));
  useAfter(done >= 1 && 1200, moveOn, events);
  return (
    <Prompt
      title={isUp ? "Now scroll up" : "Scroll down"}
      hint="Make a few ordinary flicks until the bar is full, and then stop."
      progress={done}
    >
      <div class="row">
        <button
          type="button"
          onClick={isUp && events === 0 ? () => leave({ dead: "wheel" }) : moveOn}
        >
          It does nothing
        </button>
        {events === 0 && (
          <button type="button" onClick={() => leaveAsAbsent({ absent: "wheel" })}>
            It has no wheel
          </button>
        )}
      </div>
    </Prompt>
  );
}

function Tilt({ test, reading, finish, leave, leaveAsAbsent }: StepProps): VNode {
  useWindowEvent("wheel", test.isRunning, (event) => {
    event.preventDefault();
    const [ms, value] = [event.timeStamp, event.deltaX > 0 ? 6 : 5];
    if (event.deltaX !== 0)
      for (const type of ["press", "release"] as const) test.add({ type, ms, value });
  });
  const answered = reading?.reading === "buttons" ? reading.answered : 0;
  useAfter(
    [7000, patienceMs, settleMs][answered] ?? false,
    answered > 1 ? finish : () => (answered === 0 ? leaveAsAbsent : leave)({}),
  );
  return (
    <Prompt
      title="Push the wheel to the left, and to the right"
      hint="Most wheels do not tilt. If nothing comes, the check-up moves on in a few seconds."
      progress={answered / 2}
    >
      <div class="row">
        <button type="button" onClick={() => leaveAsAbsent({ absent: "tilt" })}>
          It is not meant to tilt
        </button>
        <button type="button" onClick={answered > 0 ? finish : () => leave({ dead: "tilt" })}>
          It should, but does not
        </button>
      </div>
    </Prompt>
  );
}

function Polling({ test, reading, finish }: StepProps): VNode {
  useMoveSamples(test);
  const [since, setSince] = useState<number>();
  const hasRate =
    (reading?.reading === "polling" && reading.measured_hz !== null) ||
    (reading?.reading === "browser_rate" && reading.hz !== null);
  if (hasRate && since === undefined) setSince(performance.now());
  useAfter(since !== undefined ? 3000 : reading !== undefined && patienceMs, finish);
  return (
    <Prompt
      title="Move the mouse in quick circles"
      hint="This shows how often it reports, and takes three seconds."
      progress={since === undefined ? 0 : (performance.now() - since) / 3000}
    />
  );
}

function Ruler({ test, reading, finish }: StepProps): VNode {
  useAfter(reading?.reading === "cpi" && settleMs, finish);
  return <RulerPrompt test={test} title="Slide the mouse along a ruler" />;
}

export const mouseSteps: Step[] = [
  { name: "Buttons", test: { kind: "buttons", variant: "mouse" }, View: Buttons },
  {
    name: "Clicks",
    test: { kind: "switches", variant: "clicks" },
    View: Clicks,
    needsOneOf: [0, 1],
  },
  { name: "Drag", test: { kind: "switches", variant: "drag" }, View: Drag, needsOneOf: [0] },
  { name: "Wheel", test: { kind: "wheel", variant: "both_ways" }, View: Wheel },
  { name: "Tilt", test: { kind: "buttons", variant: "tilt" }, View: Tilt },
  { name: "Polling rate", test: { kind: "polling", variant: "step" }, View: Polling },
  { name: "True CPI", test: { kind: "cpi", variant: "step" }, View: Ruler, isOptional: true },
];
