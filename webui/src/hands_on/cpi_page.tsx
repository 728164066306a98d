import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Device } from "../api/types";
import { Page } from "../components/page";
import { ProblemNotice } from "../components/problem";
import { mainReading } from "./figures";
import { History } from "./history";
import { TestOutcome } from "./outcome";
import { Pad } from "./pad";
import { useAfter } from "./page_input";
import { RulerPrompt } from "./ruler";
import { CpiField } from "./tracking";
import { useTest } from "./use_session";

const slidesWanted = 3;

export function CpiPage({ devices, subject }: { devices: Device[]; subject?: Device }): VNode {
  const test = useTest();
  const [setting, setSetting] = useState<number>();
  const reading = mainReading(test.progress ?? {});
  const slides = (reading?.reading === "cpi" && reading.slides?.length) || 0;
  useAfter(slides >= slidesWanted && 700, test.finish);
  const cannotRead = test.started?.hears_device === false;
  useLayoutEffect(() => {
    if (cannotRead)
      test.abandon(
        "Detent cannot read a real mouse here, and a browser sees only the pointer, not the mouse's own counts.",
      );
  }, [cannotRead]);

  function start(): void {
    test.start({ kind: "cpi", variant: "ruler", device_id: subject?.id });
    if (setting) test.add({ type: "declare", ms: performance.now(), value: setting });
  }
  return (
    <Page
      title="True CPI"
      lead="How many counts the mouse really sends for an inch. Makers also call this DPI."
    >
      {test.isRunning ? (
        <RulerPrompt
          test={test}
          title={`Slide ${Math.min(slides + 1, slidesWanted)} of ${slidesWanted}`}
          progress={slides / slidesWanted}
        >
          <div class="row">
            <button type="button" disabled={slides === 0} onClick={test.finish}>
              Finish now
            </button>
            <button type="button" onClick={test.reset}>
              Cancel
            </button>
          </div>
        </RulerPrompt>
      ) : (
        <>
          <Pad
            test={test}
            title="Slide the mouse along a ruler, three times"
            hint="Your pointer speed and acceleration make no difference."
            onStart={start}
            next={["Finish now", test.finish]}
          />
          <CpiField
            label="The CPI that it is set to, if you know"
            value={setting}
            onChange={setSetting}
          />
        </>
      )}
      <TestOutcome kind="cpi" test={test} devices={devices} />
      {!test.result && test.started?.problems.map((one) => <ProblemNotice problem={one} />)}
      {!test.isRunning && <History kind="cpi" devices={devices} />}
    </Page>
  );
}
