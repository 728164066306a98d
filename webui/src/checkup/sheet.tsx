import type { ComponentChildren, VNode } from "preact";
import { call } from "../api/client";
import { useAction, useApi } from "../api/hooks";
import type { Device, Result, Sheet, Status } from "../api/types";
import { AnswerBox } from "../components/answer_box";
import { ConfirmButton } from "../components/confirm";
import { CopyButton } from "../components/copy_button";
import { DownloadButton } from "../components/files";
import { Icon } from "../components/icon";
import { Refused, Table } from "../components/page";
import { saveAsHtml } from "../components/standalone";
import { FixLink } from "../fix/fix_link";
import { label, moment } from "../format";

const tones = { pass: "healthy", fail: "failing", not_tested: "not_applicable" } as const;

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

function factsOf(result: Result, { model, serial }: Sheet, isDemo: boolean): string {
  return [
    `Checked with Detent on ${moment(result.at)}.`,
    model && `Model ${model}.`,
    serial && `Serial number ${serial}.`,
    isDemo && "This is from Detent's demo, whose devices are simulated.",
  ]
    .filter(Boolean)
    .join(" ");
}

function asText(title: string, facts: string, sheet: Sheet): string {
  const lines = sheet.lines.map((one) => `[${label(one.mark)}] ${one.label}: ${one.detail}`);
  return [title, facts, sheet.sentence, "", ...lines, "", sheet.limits].join("\n").trim();
}

function SheetBody(props: {
  result: Result;
  sheet: Sheet;
  facts: string;
  children?: ComponentChildren;
}): VNode {
  const { result, sheet, facts, children } = props;
  return (
    <>
      <AnswerBox answer={result.answer ?? sheet} tone={tones[sheet.mark]}>
        {children}
      </AnswerBox>
      <Table
        head={["Check", "Result", "What was found"]}
        rows={sheet.lines.map((line) => [line.label, <MarkBadge mark={line.mark} />, line.detail])}
      />
      {sheet.limits && <p class="notice">{sheet.limits}</p>}
      <p class="quiet">{facts}</p>
    </>
  );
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

/** A stored check-up, with the ways to take it away. */
export function SheetView({ result, sheet }: { result: Result; sheet: Sheet }): VNode {
  const action = useAction();
  const name = sheetName(result, sheet);
  const title = `Check-up: ${name}`;
  const isDemo = useApi<Status>("/status").data?.demo;
  const device = useApi<Device[]>("/devices").data?.find(({ id }) => id === result.device_id);
  const facts = factsOf(result, sheet, Boolean(isDemo || device?.simulated));
  const file = (
    <main class="report">
      <h1>{title}</h1>
      <SheetBody result={result} sheet={sheet} facts={facts} />
    </main>
  );
  return (
    <section class="panel sheet" aria-label="Sheet">
      <p class="quiet">{name}</p>
      <SheetBody result={result} sheet={sheet} facts={facts}>
        {result.answer?.fault && (
          <div class="row">
            <FixLink
              part={result.answer.part}
              fault={result.answer.fault}
              deviceId={result.device_id}
              findings={result.readings?.findings}
            />
          </div>
        )}
      </SheetBody>
      <div class="row">
        <button type="button" onClick={() => print()}>
          Print
        </button>
        <button
          type="button"
          onClick={() => action.run(() => saveAsHtml(file, title, `check-up-${name}`))}
        >
          Save as a file
        </button>
        <CopyButton label="Copy as text" text={asText(title, facts, sheet)} />
        <DownloadButton
          label="Save this batch as CSV"
          route={`/batches/${sheet.batch}`}
          name="check-ups"
          ending="csv"
        />
        <DeleteSheet result={result} />
        <Refused error={action.error} />
      </div>
    </section>
  );
}
