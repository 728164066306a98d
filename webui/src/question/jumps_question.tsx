import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Device, Health, WheelReading } from "../api/types";
import { Page, Panel, Refused } from "../components/page";
import { isFaulty } from "../devices";
import { FixLink } from "../fix/fix_link";
import { count, plural } from "../format";
import { mainReading } from "../hands_on/figures";
import { Pad } from "../hands_on/pad";
import { useAfter, useWheelSamples } from "../hands_on/page_input";
import { useTest } from "../hands_on/use_session";
import { WheelTrace } from "../hands_on/wheel_reading";
import { Answers } from "./answers";

const secondsEachWay = 10;
const fewestTicks = 20;

function findingIn(wheel: WheelReading, hasFailed: boolean): string {
  const { events, reversed_events: wrong } = wheel;
  if (wrong > 1 && hasFailed)
    return `${count(wrong)} of ${plural(events, "step")} went the wrong way, so the answer is yes.`;
  if (wheel.score === null || events < fewestTicks)
    return "There was too little scrolling to tell. Test again, and keep scrolling in both halves.";
  if (wrong > 0)
    return `${plural(wrong, "step")} went the wrong way. A finger can do that, so test again.`;
  return `All ${plural(events, "step")} went the right way. Unless you see pages jump, the turns are your own.`;
}

/** The question whether a wheel jumps back, with a test in which the direction is known. */
export function JumpsQuestion({ device, health }: { device: Device; health: Health }): VNode {
  const test = useTest();
  const [seconds, setSeconds] = useState(0);
  const isUp = seconds >= secondsEachWay;
  useWheelSamples(test);

  function start(): void {
    setSeconds(0);
    test.start({ kind: "wheel", variant: "short", device_id: device.id });
  }
  useEffect(() => {
    if (test.isRunning) test.add({ type: "stage", ms: performance.now(), value: Number(isUp) });
  }, [test.isRunning, isUp]);
  const isOver = seconds + 1 === 2 * secondsEachWay;
  useAfter(
    test.isRunning && 1000,
    () => (isOver ? test.finish() : setSeconds(seconds + 1)),
    seconds,
  );

  const reading = mainReading(test.result ?? {});
  const wheel = reading?.reading === "wheel" ? reading : undefined;
  const hasFailed = test.result?.readings?.lines?.[0]?.mark === "fail";
  const running = isUp ? "Now scroll up" : "Scroll down";
  return (
    <Page
      title="Does your wheel sometimes scroll the wrong way?"
      lead={`This is about your ${device.name}. In the test Detent knows which way you mean to scroll, so it can tell the wheel from your hand.`}
    >
      <Pad
        test={test}
        title={test.isRunning ? running : "A test of 20 seconds"}
        hint="Scroll down for ten seconds, and then up for ten. Scroll slowly as well as at your usual speed."
        progress={seconds / (2 * secondsEachWay)}
        onStart={start}
        next={isUp ? ["Finish", test.finish] : ["Next stage", () => setSeconds(secondsEachWay)]}
      />
      <Refused error={test.error} />
      {!test.isRunning && (
        <Panel title="Your answer">
          {wheel && (
            <>
              <p class="advice">{findingIn(wheel, hasFailed)}</p>
              <WheelTrace trace={wheel.trace} />
            </>
          )}
          {isFaulty(health) ? (
            <div class="row">
              <FixLink part="wheel" fault={health.verdict.fault} deviceId={device.id} />
            </div>
          ) : (
            <Answers deviceId={device.id} health={health} isOnItsPage />
          )}
        </Panel>
      )}
    </Page>
  );
}
