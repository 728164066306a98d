import type { ComponentChildren, VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { useAction } from "../api/hooks";
import { Refused } from "./page";

interface Props {
  /**
   * Gets only the fields that the user has changed, so that what was changed elsewhere meanwhile
   * stays. A tick box's value is "on" or empty. Gives false if the user thought better of it.
   */
  onSave: (changed: Map<string, string>) => Promise<unknown>;
  children: ComponentChildren;
}

function valuesOf(field: HTMLInputElement): { now: string; stored: string } {
  if (field.type !== "checkbox") return { now: field.value, stored: field.defaultValue };
  return { now: field.checked ? "on" : "", stored: field.defaultChecked ? "on" : "" };
}

/** Fields with a Save button, which says that they were saved or why not. */
export function SaveForm({ onSave, children }: Props): VNode {
  const action = useAction();
  const [isSaved, setSaved] = useState(false);
  // Each field that was edited since the last save, with what it held before.
  const edited = useRef(new Map<HTMLInputElement, string>());
  function noteEdit({ target }: Event): void {
    const field = target as HTMLInputElement;
    if (!edited.current.has(field)) edited.current.set(field, valuesOf(field).stored);
    setSaved(false);
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const changed = new Map<string, string>();
    for (const [field, before] of edited.current)
      if (valuesOf(field).now !== before) changed.set(field.name, valuesOf(field).now);
    void action.run(async () => {
      const wasSaved = (await onSave(changed)) !== false;
      if (wasSaved) edited.current.clear();
      setSaved(wasSaved);
    });
  }
  return (
    <form class="stack" onSubmit={submit} onInput={noteEdit}>
      {children}
      <div class="row">
        <button type="submit" class="primary">
          Save
        </button>
        <span role="status">{isSaved && "Saved."}</span>
      </div>
      <Refused error={action.error} />
    </form>
  );
}
