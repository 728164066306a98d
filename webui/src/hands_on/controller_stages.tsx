import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useApi } from "../api/hooks";
import type { ControllerReading, TestRules } from "../api/types";
import { ControllerView } from "./controller_reading";
import { mainReading } from "./figures";
import { useGamepadSamples } from "./gamepad_input";
import { letGoWithinMs, useAfter } from "./page_input";
import { Prompt } from "./prompt";
import type { TestControl } from "./use_session";

interface Stage {
  title: string;
  hint: string;
  /** What the user says when something does not answer. */
  giveUp?: string;
  isDone: (reading: ControllerReading, releases: number) => boolean;
}

const stages: Stage[] = [
  {
    title: "Push each stick to its edge, and let it go",
    hint: "Wait a second with your thumb off it. Do that in four directions.",
    isDone: ({ sticks }, releases) => sticks.every((stick) => stick.releases >= releases),
  },
  {
    title: "Turn each stick slowly round its edge",
    hint: "Press it against the edge, and go on turning until the test moves on.",
    giveUp: "A stick does not follow",
    isDone: ({ sticks }) => sticks.every((stick) => stick.rim_progress >= 1),
  },
  {
    title: "Pull each trigger all the way, slowly",
    hint: "Then let it go.",
    giveUp: "It goes no further",
    isDone: ({ triggers }) => triggers.every((one) => one.pulled_fully && one.now < 50),
  },
  {
    title: "Press every button",
    hint: "The D-pad, Home and the sticks' clicks count too.",
    giveUp: "The rest do not answer",
    isDone: ({ buttons }) =>
      buttons.every(({ answer, down }) => answer === "stuck" || (answer !== "none" && !down)),
  },
];

/** The controller test while it runs. Each stage moves on by itself. */
export function ControllerStages(props: { test: TestControl; finish: () => void }): VNode {
  const { test, finish } = props;
  const [index, setIndex] = useState(0);
  const releases = (useApi<TestRules>("/test-rules").data?.fewest_releases ?? Infinity) + 1;
  useGamepadSamples(test);
  const main = mainReading(test.progress ?? {});
  const reading = main?.reading === "controller" ? main : undefined;
  const stage = stages[index] as Stage;
  const isLast = index === stages.length - 1;
  const next = () => (isLast ? finish() : setIndex(index + 1));
  const isHeld = isLast && Boolean(reading?.buttons.some(({ answer }) => answer === "stuck"));
  const isDone = reading !== undefined && stage.isDone(reading, releases);
  useAfter(isDone && (isHeld ? letGoWithinMs : 700), next, index);
  const hint = isHeld ? "Let go of every button. One that stays down is stuck." : stage.hint;

  function say(type: "give_up" | "absent", values: number[]): void {
    for (const value of values) test.add({ type, ms: performance.now(), value });
    next();
  }

  const unanswered = reading?.buttons.filter(({ answer }) => answer === "none") ?? [];
  return (
    <>
      <Prompt
        title={stage.title}
        hint={reading ? hint : "If nothing appears, press a button to wake the controller."}
      >
        {reading && (
          <div class="row">
            {stage.giveUp && (
              <button type="button" onClick={() => say("give_up", [index])}>
                {stage.giveUp}
              </button>
            )}
            {isLast && (
              <button
                type="button"
                onClick={() =>
                  say(
                    "absent",
                    unanswered.map(({ code }) => code),
                  )
                }
              >
                The rest are not there
              </button>
            )}
            <button type="button" onClick={next}>
              Skip this stage
            </button>
          </div>
        )}
      </Prompt>
      {reading && (
        <section class="panel" aria-label="The controller now">
          <h2 class="visually-hidden">The controller now</h2>
          <ControllerView reading={reading} isLive />
        </section>
      )}
    </>
  );
}
