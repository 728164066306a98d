import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { useApi } from "../api/hooks";
import type { Result } from "../api/types";
import { Icon } from "../components/icon";
import { Panel, Table } from "../components/page";
import { moment } from "../format";
import { connectedPads, watchButtons } from "../hands_on/gamepad_input";
import { useWindowEvent } from "../hands_on/use_session";
import { DeleteSheet, MarkBadge, overall, sheetName } from "./sheet_parts";
import type { DeviceKind } from "./turn";

/** Waits for the first input, which tells what kind of device is to be checked. */
export function FirstInput({ onInput }: { onInput: (kind: DeviceKind) => void }): VNode {
  useWindowEvent("keydown", true, (event) => {
    const isTyped = /^Key/.test(event.code) && !event.ctrlKey && !event.altKey && !event.metaKey;
    // A key that is stuck repeats by itself.
    if (isTyped && !event.repeat && !(event.target as Element).closest("input"))
      onInput("keyboard");
  });
  useWindowEvent("mousedown", true, ({ target }) => {
    if ((target as Element).closest(".pad") && !(target as Element).closest("button"))
      onInput("mouse");
  });
  const wasPressed = useMemo(watchButtons, []);
  useEffect(() => {
    const timer = setInterval(() => connectedPads().some(wasPressed) && onInput("controller"), 50);
    return () => clearInterval(timer);
  }, [onInput]);
  return (
    <section class="pad target" aria-label="Start">
      <div>
        <h2>Use the device that you want to check</h2>
        <p class="quiet">
          Click in this box with the mouse, type a letter on the keyboard, or press a button on the
          controller. Or choose here:
        </p>
      </div>
      <div class="row">
        {(["mouse", "keyboard", "controller"] as const).map((kind) => (
          <button key={kind} type="button" onClick={() => onInput(kind)}>
            <Icon name={kind} />A {kind}
          </button>
        ))}
      </div>
    </section>
  );
}

export function PastCheckups({ deviceId }: { deviceId?: number }): VNode | null {
  const rows = (useApi<Result[]>("/checkups").data ?? []).flatMap((result) => {
    const sheet = result.readings?.sheet;
    if (!sheet || (deviceId !== undefined && result.device_id !== deviceId)) return [];
    const when = <a href={`#/results/${result.id}`}>{moment(result.at)}</a>;
    return [
      [
        when,
        sheetName(result, sheet),
        <MarkBadge mark={sheet.mark} text={overall[sheet.mark]} />,
        <DeleteSheet key={result.id} result={result} />,
      ],
    ];
  });
  return rows.length === 0 ? null : (
    <Panel title="Earlier check-ups">
      <Table head={["When", "Device", "Result", "Delete"]} rows={rows} />
    </Panel>
  );
}
