import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useAction } from "../api/hooks";
import type { Device, Part, RepairChange } from "../api/types";
import { keysOf, printedOn } from "../components/key_layouts";
import { Refused } from "../components/page";
import { wordsFor } from "../parts";

export const buttons: Part[] = ["left", "right", "middle", "back", "forward"];
const longestWaitMs = 300;

export function isKey(part: Part): boolean {
  return part.startsWith("key_");
}

/** "Left Ctrl" for the browser's "ControlLeft". */
function plainKeyName(name: string): string {
  return name
    .replace(/^Key|^Digit/, "")
    .replace(/^(Alt|Control|Meta|Shift|Bracket)(Left|Right)$/, "$2$1")
    .replace("Control", "Ctrl")
    .replace("Meta", "Super")
    .replace(/(?<=[a-z])(?=[A-Z\d])/g, " ");
}

/** Every key by its name: the digits and letters, and then the rest in the order of the alphabet. */
export function keyNames(): Map<Part, string> {
  const rank = (name: string) => Number(name.length > 1);
  return new Map(
    keysOf()
      .map(({ code, name }): [Part, string] => [
        `key_${code}`,
        printedOn(code) ?? plainKeyName(name),
      ])
      .toSorted(([, a], [, b]) => rank(a) - rank(b) || a.localeCompare(b, "en", { numeric: true })),
  );
}

export function nameOfPart(part: Part): string {
  return keyNames().get(part) ?? wordsFor(part).name;
}

function KeyList(props: { value: Part; without: Part[]; onChange: (key: Part) => void }): VNode {
  const { value, without, onChange } = props;
  return (
    <select
      aria-label="A key to repair"
      value={value}
      onChange={({ currentTarget }) => onChange(currentTarget.value)}
    >
      <option value="">Choose a key</option>
      {[...keyNames()]
        .filter(([part]) => !without.includes(part))
        .map(([part, name]) => (
          <option key={part} value={part}>
            {name}
          </option>
        ))}
    </select>
  );
}

function Boxes(props: { offered: Part[]; chosen: Part[]; onToggle: (part: Part) => void }): VNode {
  const { offered, chosen, onToggle } = props;
  return (
    <>
      {offered.map((part) => (
        <label key={part} class="check">
          <input type="checkbox" checked={chosen.includes(part)} onChange={() => onToggle(part)} />
          {nameOfPart(part)}
        </label>
      ))}
    </>
  );
}

/** Which buttons or keys are to be repaired. The key that the list shows counts as chosen. */
export function PartPicker(props: {
  isKeys: boolean;
  parts: Part[];
  onChange: (parts: Part[]) => void;
}): VNode {
  const { isKeys, parts, onChange } = props;
  const [listed, setListed] = useState<Part>("");
  const others = parts.filter((part) => part !== listed);
  const toggle = (part: Part) =>
    onChange(parts.includes(part) ? parts.filter((one) => one !== part) : [...parts, part]);
  function list(key: Part): void {
    setListed(key);
    onChange(key ? [...others, key] : others);
  }
  return (
    <div class="row">
      <Boxes offered={isKeys ? others.filter(isKey) : buttons} chosen={parts} onToggle={toggle} />
      {isKeys && <KeyList value={listed} without={others} onChange={list} />}
      {listed && (
        <button type="button" onClick={() => setListed("")}>
          Choose one more
        </button>
      )}
    </div>
  );
}

interface Props {
  device: Device;
  onChange: (change: RepairChange) => Promise<unknown>;
}

function Waits({ device, onChange }: Props): VNode | null {
  const action = useAction();
  const switches = device.repair.parts.filter(
    (one) => one.filtered && !one.switched_off && one.click_hold_ms !== null,
  );
  async function set(part: Part, field: string, box: HTMLInputElement): Promise<void> {
    if (!box.validity.valid)
      throw new Error(`Enter a whole number from 1 to ${longestWaitMs}, or leave the box empty.`);
    await onChange({ parts: [part], [field]: box.value ? Number(box.value) : null });
  }
  return switches.length === 0 ? null : (
    <>
      <p class="quiet">
        When you let go, repair waits a moment to see whether a false press follows. These are the
        waits, in thousandths of a second. Leave a box empty, and Detent chooses.
      </p>
      <div class="fields">
        {switches.flatMap((one) =>
          (["click", "drag"] as const).map((kind) => (
            <label key={one.part + kind}>
              {one.name}, after a {kind === "click" ? "short" : "long"} press
              <input
                type="number"
                min="1"
                max={longestWaitMs}
                placeholder={`${one[`${kind}_hold_ms`]}, automatic`}
                defaultValue={one[`${kind}_hold_by_hand`] ? String(one[`${kind}_hold_ms`]) : ""}
                onChange={({ currentTarget }) =>
                  action.run(() => set(one.part, `${kind}_hold_ms`, currentTarget))
                }
              />
            </label>
          )),
        )}
      </div>
      <Refused error={action.error} />
    </>
  );
}

/** Lets the owner choose the parts of a running repair, and how long it waits for each. */
export function PartsAndWaits({ device, onChange }: Props): VNode {
  const action = useAction();
  const [key, setKey] = useState<Part>("");
  const rows = device.repair.parts.filter((one) => !one.switched_off);
  const parts = rows.filter((one) => one.filtered).map(({ part }) => part);
  const toggle = (part: Part) =>
    action.run(() => onChange({ parts: [part], filtered: !parts.includes(part) }));
  const hasKeys = device.kind === "keyboard" || parts.some(isKey);
  const hasButtons = device.kind !== "keyboard" || !parts.every(isKey);
  const offered = [...(hasButtons ? ["wheel", ...buttons] : []), ...parts.filter(isKey)];
  return (
    <>
      <div class="row">
        <Boxes offered={offered} chosen={parts} onToggle={toggle} />
      </div>
      {hasKeys && (
        <div class="row">
          <KeyList value={key} without={parts} onChange={setKey} />
          <button type="button" disabled={!key} onClick={() => toggle(key).then(() => setKey(""))}>
            Repair this key too
          </button>
        </div>
      )}
      <Refused error={action.error} />
      <Waits device={device} onChange={onChange} />
    </>
  );
}
