import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useAction } from "../api/hooks";
import type { Part, Strength } from "../api/types";
import { Choice } from "../components/choice";
import { Refused } from "../components/page";
import { isWheel, wordsFor } from "../parts";
import { isKey } from "./repair_parts";

const strengths = [
  ["gentle", "Gentle"],
  ["normal", "Normal"],
  ["strong", "Strong"],
] as const;

const hints: Record<Strength, [wheel: string, others: string]> = {
  gentle: [
    "Gentle stops only jumps that are too quick for a hand. It hardly ever misses a scroll that you meant.",
    "Gentle stops only very quick false presses. Choose it if repair misses presses that you meant.",
  ],
  normal: [
    "Normal stops most jumps. Now and then it may miss a scroll that you meant.",
    "Normal stops most false presses. It very seldom misses a press that you meant.",
  ],
  strong: [
    "Strong stops the most jumps. It may miss the first step when you scroll back, so it does not suit games.",
    "Strong also stops slow false presses. It may count two very quick presses as one.",
  ],
};

interface Props {
  part: Part;
  value: Strength;
  onChange: (strength: Strength) => unknown;
}

export function StrengthChoice({ part, value, onChange }: Props): VNode {
  const name = `Strength for the ${wordsFor(isKey(part) ? "keys" : part).name.toLowerCase()}`;
  return (
    <>
      <div class="row">
        <span aria-hidden="true">{name}</span>
        <Choice name={name} options={strengths} value={value} onChange={onChange} />
      </div>
      <p class="quiet">{hints[value][isWheel(part) ? 0 : 1]}</p>
    </>
  );
}

/** Shows a choice at once, and saves the last one that was made while another was being saved. */
export function SavedStrength({ part, value, onChange }: Props): VNode {
  const action = useAction();
  const [chosen, setChosen] = useState<Strength>();
  const unsaved = useRef<Strength>();
  useEffect(() => {
    if (!action.isRunning && (chosen === value || action.error)) setChosen(undefined);
  }, [value, action.isRunning]);
  async function save(): Promise<void> {
    for (let next = unsaved.current; next; next = unsaved.current) {
      unsaved.current = undefined;
      await onChange(next);
    }
  }
  function choose(strength: Strength): void {
    setChosen(strength);
    unsaved.current = strength;
    action.run(save);
  }
  return (
    <>
      <StrengthChoice part={part} value={chosen ?? value} onChange={choose} />
      <Refused error={action.error} />
    </>
  );
}
