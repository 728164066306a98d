import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Choice } from "../components/choice";
import { useButtonSamples } from "./page_input";
import { Prompt } from "./prompt";
import type { TestControl } from "./use_session";

// biome-ignore format: one choice a pair
const lengths = [[50, "5 cm"], [100, "10 cm"], [50.8, "2 inches"], [101.6, "4 inches"]] as const;

/** A running test of the true CPI. */
export function RulerPrompt(props: {
  test: TestControl;
  title: string;
  progress?: number;
  children?: ComponentChildren;
}): VNode {
  const { test, title, progress, children } = props;
  useButtonSamples(test);
  const [length, setLength] = useState<number>(100);
  useEffect(() => test.add({ type: "distance", ms: performance.now(), value: length }), [length]);
  return (
    <Prompt
      title={title}
      hint="Lay a ruler beside the mouse. Hold the left button, slide the mouse just this far along it, and let go."
      progress={progress}
    >
      <Choice name="Distance" options={lengths} value={length} onChange={setLength} />
      {children}
    </Prompt>
  );
}
