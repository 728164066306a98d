import type { ComponentChildren, VNode } from "preact";
import type { Tone } from "../parts";
import { Icon } from "./icon";

interface Props {
  answer: { sentence: string; next_step: string };
  tone: Tone;
  children?: ComponentChildren;
}

/** The daemon's sentence and next step, with the buttons that follow from them. */
export function AnswerBox({ answer, tone, children }: Props): VNode {
  return (
    <div class={`answer ${tone}`}>
      <Icon name={tone} />
      <div class="stack">
        <h2>{answer.sentence}</h2>
        <p>{answer.next_step}</p>
        {children}
      </div>
    </div>
  );
}
