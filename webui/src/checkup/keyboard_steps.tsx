import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Choice } from "../components/choice";
import { everyKey, keysOf, type Layout, shapes, sizes } from "../components/key_layouts";
import { Keyboard } from "../components/keyboard";
import { useAfter, useKeySamples } from "../hands_on/page_input";
import { Prompt } from "../hands_on/prompt";
import type { Step, StepProps } from "./step";

// Many keyboards have Fn where the right Meta or the Menu key would be.
const oftenMissing = [126, 127];

// The blocks that smaller keyboards do without, by the browser's names for their keys.
const blocks = [
  ["number pad", /^Num/],
  ["function keys", /^F\d/],
  ["keys above the arrows", /^(Print|Scroll|Pause|Insert|Home|Page|Delete|End)/],
  ["arrow keys", /^Arrow/],
] as const;

// The next keyboard of a batch is likely to be of the same kind.
let lastLayout: Layout = { shape: "ansi", size: "full" };

function EveryKey({ test, reading, finish }: StepProps): VNode {
  const [layout, setLayout] = useState(lastLayout);
  lastLayout = layout;
  const [pressed, setPressed] = useState<ReadonlySet<number>>(new Set());
  const [absent, setAbsent] = useState(oftenMissing);
  const keys = keysOf(layout).filter(({ code }) => !absent.includes(code));
  const waiting = keys.filter(({ code }) => !pressed.has(code));

  const silentBlocks = blocks.flatMap(([name, pattern]) => {
    const codes = keys.filter((key) => pattern.test(key.name)).map(({ code }) => code);
    return codes.length > 1 && !codes.some((code) => pressed.has(code)) ? { name, codes } : [];
  });
  const stragglers = waiting.filter(
    ({ code }) => !silentBlocks.some(({ codes }) => codes.includes(code)),
  );
  const isNearEnd = stragglers.length <= 10;

  function endWithDeadBlocks(): void {
    tell("give_up", [0]);
    end();
  }

  function tell(type: "declare" | "absent" | "give_up", codes: number[]): void {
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
  const lastWait = isHeld ? 4000 : 700;
  useAfter(waiting.length === 0 ? lastWait : isNearEnd && 20_000, end, waiting.length);
  return (
    <Prompt
      title="Press every key once"
      hint="Choose the layout that looks like yours, and turn any rapid trigger off. Your desktop may keep Meta and Print Screen from lighting up. To move on without a mouse, hold Esc."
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
