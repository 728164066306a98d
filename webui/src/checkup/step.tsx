import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { NewCheckup, NewTest, Reading, Result, Sample } from "../api/types";
import { Refused } from "../components/page";
import { mainReading } from "../hands_on/figures";
import { type TestControl, useTest } from "../hands_on/use_session";
import type { Lack } from "./lacks";

/** What a step gives the sheet. A skipped one gives nothing. */
export type Entry = NewCheckup["steps"][number];

export interface StepProps {
  test: TestControl;
  reading?: Reading;
  /** Scores what has been done so far. */
  finish: () => void;
  /** Ends the step without a result. */
  leave: (entry: Entry) => void;
  /** The same for a device that has nothing for this step to check. */
  leaveAsAbsent: (entry: Entry) => void;
  /** The buttons or keys that an earlier device of this model did not have. */
  absentCodes: number[];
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
  lack?: Lack;
  onPicked: (deviceId: number) => Promise<void>;
  /** Says which device is being checked, or null if the browser alone sees it. It is repeated. */
  onIdentified: (deviceId: number | null) => void;
  onDone: (entry: Entry, lack: Lack, result?: Result) => void;
}

/** Undefined while it is too early to say. */
function deviceUnderTest({ started, progress }: TestControl): number | null | undefined {
  if (started?.hears_device === false) return null;
  const reading = mainReading(progress ?? {});
  if (!progress || (reading?.reading === "buttons" && reading.answered < 2)) return undefined;
  if (progress.readings.device) return progress.device_id;
  return reading?.reading === "buttons" ? null : undefined;
}

/** Without those that have answered after all. */
function stillAbsent(codes: Set<number>, result: Result): number[] {
  const reading = mainReading(result);
  const buttons = reading && "buttons" in reading ? reading.buttons : [];
  return [...codes].filter((code) =>
    buttons.every((one) => one.code !== code || one.answer === "absent"),
  );
}

/** Runs one step's test from the moment that it is shown. */
export function StepRunner(props: Props): VNode {
  const { step, deviceId, lack, onPicked, onIdentified, onDone } = props;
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
    const id = deviceId === undefined ? deviceUnderTest(test) : deviceId;
    if (id !== undefined) onIdentified(id);
  }, [test.started, test.progress]);

  const absent = useRef(new Set<number>()).current;
  function add(sample: Sample): void {
    if (sample.type === "absent") absent.add(sample.value ?? 0);
    test.add(sample);
  }
  useLayoutEffect(() => {
    for (const value of lack?.codes ?? []) add({ type: "absent", ms: performance.now(), value });
  }, [lack]);
  useLayoutEffect(() => {
    const { result } = test;
    if (result) onDone({ result: result.id }, { codes: stillAbsent(absent, result) }, result);
  }, [test.result]);
  if (test.error) return <Refused error={`${test.error} Repeat this step, or skip it.`} />;
  return (
    <step.View
      test={{ ...test, add }}
      reading={mainReading(test.progress ?? {})}
      finish={() => void Promise.resolve(pick()).finally(test.finish)}
      leave={(entry) => onDone(entry, {})}
      leaveAsAbsent={(entry) => onDone(entry, { entry })}
      absentCodes={lack?.codes ?? []}
    />
  );
}
