// What a sheet and the list of earlier check-ups both show.
import type { VNode } from "preact";
import { call } from "../api/client";
import type { Result, Sheet } from "../api/types";
import { ConfirmButton } from "../components/confirm";
import { Icon } from "../components/icon";
import { label } from "../format";

export const tones = { pass: "healthy", fail: "failing", not_tested: "not_applicable" } as const;

export const overall = { pass: "Passed", fail: "Failed", not_tested: "Incomplete" } as const;

export function MarkBadge({ mark, text }: { mark: Sheet["mark"]; text?: string }): VNode {
  return (
    <span class={`badge ${tones[mark]}`}>
      <Icon name={tones[mark]} />
      {text ?? label(mark)}
    </span>
  );
}

export function sheetName({ variant }: Result, sheet: Sheet): string {
  return [sheet.label, sheet.product].filter(Boolean).join(", ") || `A ${variant}`;
}

export function DeleteSheet({ result }: { result: Result }): VNode {
  return (
    <ConfirmButton
      label="Delete"
      question="Delete this sheet?"
      confirm="Delete it"
      onConfirm={() => call("DELETE", `/results/${result.id}`)}
    >
      <p>
        This cannot be undone. A fault that only this sheet shows is no longer held against the
        device.
      </p>
    </ConfirmButton>
  );
}
