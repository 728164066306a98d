import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Choice } from "../components/choice";
import { everyKey, keysOf, type Layout, shapes, sizes } from "../components/key_layouts";
import { Keyboard } from "../components/keyboard";
import { letGoWithinMs, useAfter, useKeySamples } from "../hands_on/page_input";
import { Prompt } from "../hands_on/prompt";
import type { Step, StepProps } from "./step";

// The blocks that smaller keyboards do without, by the browser's names for their keys, each
// with the fewest keys that make it one. Many keyboards have Fn in the place of the last two.
const blocks = [
  ["number pad", /^Num/, 2],
  ["function keys", /^F\d/, 2],
  ["keys above the arrows", /^(Print|Scroll|Pause|Insert|Home|Page|Delete|End)/, 2],
  ["arrow keys", /^Arrow/, 2],
  ["right Meta key", /^MetaRight/, 1],
  ["Menu key", /^ContextMenu/, 1],
] as const;

// The next keyboard of a batch is likely to be of the same kind.
let lastLayout: Layout = { shape: "ansi", size: "full" };

function EveryKey({ test, reading, finish, absentCodes }: StepProps): VNode {
  const [layout, setLayout] = useState(lastLayout);
  lastLayout = layout;
  const [pressed, setPressed] = useState<ReadonlySet<number>>(new Set());
  const [absent, setAbsent] = useState<number[]>([]);
  const keys = keysOf(layout).filter(
    ({ code }) => !absent.includes(code) && !absentCodes.includes(code),
  );
  const waiting = keys.filter(({ code }) => !pressed.has(code));

  const silentBlocks = blocks.flatMap(([name, pattern, fewest]) => {
    const codes = keys.filter((key) => pattern.test(key.name)).map(({ code }) => code);
    return codes.length >= fewest && !codes.some((code) => pressed.has(code))
      ? { name, codes }
      : [];
  });
  const stragglers = waiting.filter(
    ({ code }) => !silentBlocks.some(({ codes }) => codes.includes(code)),
  );
  const isNearEnd = stragglers.length <= 10;

  function endWithDeadBlocks(): void {
    tell("give_up", [0]);
    end();
  }

  function endUnasked(): void {
    if (waiting.length > 0) tell("end", [0]);
    end();
  }

  function tell(type: "declare" | "absent" | "give_up" | "end", codes: number[]): void {
    for (const value of codes) test.add({ type, ms: performance.now(), value });
  }
  function end(): void {
    tell(
      "absent",
      everyKey.filter((code) => !keys.some((key) => key.code === code)),
    );
    finish();
  }
  useEffect(() => tell("declare", everyKey), []);
  useKeySamples(test, end, (code) => setPressed((old) => new Set(old).add(code)));

  // A key that is still down gets the time to prove stuck.
  const isHeld = reading?.reading === "buttons" && reading.held > 0;
  const lastWait = isHeld ? letGoWithinMs : 700;
  useAfter(waiting.length === 0 ? lastWait : isNearEnd && 20_000, endUnasked, waiting.length);
  return (
    <Prompt
      title="Press every key once"
      hint={
        waiting.length === 0 && isHeld
          ? "Let go of every key. One that stays down is stuck."
          : "Choose the layout that looks like yours, and turn any rapid trigger off. Your desktop may keep Meta and Print Screen from lighting up. To move on without a mouse, hold Esc."
      }
    >
      <div class="row">
        <Choice
          name="Size"
          options={sizes}
          value={layout.size}
          onChange={(size) => setLayout({ ...layout, size })}
        />
        <Choice
          name="Shape"
          options={shapes}
          value={layout.shape}
          onChange={(shape) => setLayout({ ...layout, shape })}
        />
      </div>
      <Keyboard layout={layout} pressed={pressed} chatters={new Map()} />
      <div class="row">
        {isNearEnd &&
          silentBlocks.map(({ name, codes }) => (
            <button key={name} type="button" onClick={() => setAbsent([...absent, ...codes])}>
              It has no {name}
            </button>
          ))}
        {isNearEnd && silentBlocks.length > 0 && (
          <button type="button" onClick={endWithDeadBlocks}>
            It has all these keys, and they are dead
          </button>
        )}
        {isNearEnd &&
          stragglers.map(({ code, name }) => (
            <button key={code} type="button" onClick={() => setAbsent([...absent, code])}>
              It has no {name.replace(/^Key|^Digit/, "").replace(/(?<=[a-z])(?=[A-Z\d])/g, " ")}
            </button>
          ))}
        <button type="button" disabled={pressed.size === 0} onClick={end}>
          The rest do not answer
        </button>
      </div>
      {isNearEnd && (
        <p class="quiet">
          A key that you have remapped lights the key that it types. It is not dead, so say that the
          keyboard has no such key.
        </p>
      )}
    </Prompt>
  );
}

function Rollover({ test, reading, finish, leave }: StepProps): VNode {
  useKeySamples(test, () => leave({}));
  const { held = 0, most_held = 0 } = reading?.reading === "buttons" ? reading : {};
  useAfter(most_held >= 2 && (held === 0 ? 700 : 5000), finish);
  return (
    <Prompt
      title="Hold down as many letters as you can"
      hint="Lay both hands flat on them, and then let go."
    >
      <p class="headline">{most_held} at once</p>
    </Prompt>
  );
}

export const keyboardSteps: Step[] = [
  { name: "Every key", test: { kind: "buttons", variant: "keyboard" }, View: EveryKey },
  { name: "Keys at once", test: { kind: "buttons", variant: "rollover" }, View: Rollover },
];
