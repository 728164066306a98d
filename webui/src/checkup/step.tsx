import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { NewCheckup, NewTest, Reading, Result } from "../api/types";
import { Refused } from "../components/page";
import { mainReading } from "../hands_on/figures";
import { type TestControl, useTest } from "../hands_on/use_session";

/** What a step gives the sheet. A skipped one gives nothing. */
export type Entry = NewCheckup["steps"][number];

export interface StepProps {
  test: TestControl;
  reading?: Reading;
  /** Scores what has been done so far. */
  finish: () => void;
  /** Ends the step without a result. */
  leave: (entry: Entry) => void;
}

export interface Step {
  name: string;
  test: NewTest;
  View: (props: StepProps) => VNode;
  /** It is offered on the sheet, and is not part of the walk. */
  isOptional?: boolean;
  /** The walk leaves it out if none of these mouse buttons works. */
  needsOneOf?: number[];
}

interface Props {
  step: Step;
  /** Undefined until the first input has picked it, and null where only the browser is heard. */
  deviceId?: number | null;
  onPicked: (deviceId: number) => Promise<void>;
  onDone: (entry: Entry, result?: Result) => void;
}

/** Runs one step's test from the moment that it is shown. */
export function StepRunner({ step, deviceId, onPicked, onDone }: Props): VNode {
  const picking = useRef<Promise<void>>();
  const heard = useRef<number | null>(null);
  function pick(): Promise<void> | undefined {
    if (deviceId === undefined && heard.current !== null)
      picking.current ??= onPicked(heard.current);
    return picking.current;
  }
  const test = useTest(({ device_id, readings: { device } }) => {
    heard.current = device ? device_id : null;
    // One button may be that of another mouse, which is working the page.
    if (device && (device.reading !== "buttons" || device.answered > 1)) void pick();
  });
  useLayoutEffect(
    () => test.start({ ...step.test, device_id: deviceId, only_device: deviceId !== undefined }),
    [],
  );
  useLayoutEffect(() => {
    if (test.result) onDone({ result: test.result.id }, test.result);
  }, [test.result]);
  if (test.error) return <Refused error={`${test.error} Repeat this step, or skip it.`} />;
  return (
    <step.View
      test={test}
      reading={mainReading(test.progress ?? {})}
      finish={() => void Promise.resolve(pick()).finally(test.finish)}
      leave={onDone}
    />
  );
}
