import type { VNode } from "preact";
import { useAction } from "../api/hooks";
import type { Device, Part, RepairChange } from "../api/types";
import { keysOf } from "../components/key_layouts";
import { Refused } from "../components/page";
import { wordsFor } from "../parts";

const buttons = ["left", "right", "middle", "back", "forward"];

function keyNames(): Map<Part, string> {
  return new Map(
    keysOf().map(({ code, name }) => [`key_${code}`, name.replace(/^Key|^Digit/, "")]),
  );
}

interface PickerProps {
  isKeys: boolean;
  hasWheel?: boolean;
  parts: Part[];
  onChange: (parts: Part[], changed: Part) => void;
}

/** Which buttons or keys are to be repaired. */
export function PartPicker({ isKeys, hasWheel, parts, onChange }: PickerProps): VNode {
  const keys = keyNames();
  const offered = isKeys
    ? parts.filter((part) => part.startsWith("key_"))
    : [...(hasWheel ? ["wheel"] : []), ...buttons];
  const toggle = (part: Part) =>
    onChange(parts.includes(part) ? parts.filter((one) => one !== part) : [...parts, part], part);
  return (
    <div class="row">
      {offered.map((part) => (
        <label key={part} class="check">
          <input type="checkbox" checked={parts.includes(part)} onChange={() => toggle(part)} />
          {keys.get(part) ?? wordsFor(part).name}
        </label>
      ))}
      {isKeys && (
        <form
          class="row"
          onSubmit={(event) => {
            event.preventDefault();
            toggle(String(new FormData(event.currentTarget).get("key")));
          }}
        >
          <select name="key" aria-label="A key that types twice" required>
            <option value="">Choose a key</option>
            {[...keys]
              .filter(([part]) => !parts.includes(part))
              .toSorted((a, b) => a[1].localeCompare(b[1]))
              .map(([part, name]) => (
                <option key={part} value={part}>
                  {name}
                </option>
              ))}
          </select>
          <button type="submit">Add it</button>
        </form>
      )}
    </div>
  );
}

interface Props {
  device: Device;
  onChange: (change: RepairChange) => Promise<unknown>;
}

/** Lets the owner choose the parts of a running repair, and set each hold. */
export function PartsAndHolds({ device, onChange }: Props): VNode {
  const action = useAction();
  const filtered = device.repair.parts.filter((one) => one.filtered);
  const parts = filtered.map(({ part }) => part);
  const pick = (next: Part[], changed: Part) =>
    action.run(() => onChange({ parts: [changed], filtered: next.includes(changed) }));
  const hasKeys = device.kind === "keyboard" || parts.some((part) => part.startsWith("key_"));
  const hasButtons = device.kind !== "keyboard" || parts.some((part) => !part.startsWith("key_"));
  return (
    <>
      {hasButtons && <PartPicker isKeys={false} hasWheel parts={parts} onChange={pick} />}
      {hasKeys && <PartPicker isKeys parts={parts} onChange={pick} />}
      <p class="quiet">
        A release is held for some milliseconds, to see whether it is a bounce. Leave a box empty,
        and Detent tunes that hold.
      </p>
      <div class="fields">
        {filtered.flatMap((one) =>
          (["click", "drag"] as const).map((kind) => {
            const ms = one[`${kind}_hold_ms`];
            const set = ({ value }: HTMLInputElement) =>
              onChange({ parts: [one.part], [`${kind}_hold_ms`]: value ? Number(value) : null });
            return ms === null ? null : (
              <label key={one.part + kind}>
                {one.name}, after a {kind === "click" ? "short" : "long"} press
                <input
                  type="number"
                  min="1"
                  max="100"
                  placeholder={`${ms}, tuned`}
                  defaultValue={one[`${kind}_hold_by_hand`] ? String(ms) : ""}
                  onChange={({ currentTarget }) => action.run(() => set(currentTarget))}
                />
              </label>
            );
          }),
        )}
      </div>
      <Refused error={action.error} />
    </>
  );
}
