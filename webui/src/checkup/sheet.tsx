import type { ComponentChildren, VNode } from "preact";
import { useAction, useApi } from "../api/hooks";
import type { Device, Result, Sheet, Status } from "../api/types";
import { AnswerBox } from "../components/answer_box";
import { CopyButton } from "../components/copy_button";
import { DownloadButton } from "../components/files";
import { Refused, Table } from "../components/page";
import { saveAsHtml } from "../components/standalone";
import { FixLink } from "../fix/fix_link";
import { count, label, moment } from "../format";
import { Picture, PictureButtons } from "../hands_on/picture";
import { DeleteSheet, MarkBadge, overall, sheetName, tones } from "./sheet_parts";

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

function LineTable({ lines }: Pick<Sheet, "lines">): VNode {
  return (
    <Table
      head={["Check", "Result", "What was found"]}
      rows={lines.map((line) => [line.label, <MarkBadge mark={line.mark} />, line.detail])}
    />
  );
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
      <LineTable lines={sheet.lines} />
      {sheet.limits && <p class="notice">{sheet.limits}</p>}
      <p class="quiet">{facts}</p>
    </>
  );
}

/** It leaves out the serial number, since it is made to be posted. */
function SheetPicture(props: { result: Result; sheet: Sheet; isDemo: boolean }): VNode {
  const { result, sheet, isDemo } = props;
  const lines = sheet.lines.filter(({ absent }) => !absent);
  const tally = (wanted: Sheet["mark"]) =>
    count(lines.filter(({ mark }) => mark === wanted).length);
  return (
    <Picture
      title="Check-up"
      device={sheetName(result, sheet)}
      rank={overall[sheet.mark]}
      facts={[
        ["Checks passed", tally("pass")],
        ["Failed", tally("fail")],
        ["Not tested", tally("not_tested")],
      ]}
      tone={tones[sheet.mark]}
      marks={[
        result.source === "browser" && "Measured in the browser",
        isDemo && "Demo, with simulated devices",
      ]}
      sentence={sheet.sentence}
      footer={`Checked with Detent on ${moment(result.at)}`}
    >
      <LineTable lines={lines} />
    </Picture>
  );
}

/** A stored check-up, with the ways to take it away. */
export function SheetView({ result, sheet }: { result: Result; sheet: Sheet }): VNode {
  const action = useAction();
  const name = sheetName(result, sheet);
  const title = `Check-up: ${name}`;
  const isDemo = useApi<Status>("/status").data?.demo;
  const device = useApi<Device[]>("/devices").data?.find(({ id }) => id === result.device_id);
  const isSimulated = Boolean(isDemo || device?.simulated);
  const facts = factsOf(result, sheet, isSimulated);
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
        <PictureButtons
          picture={<SheetPicture result={result} sheet={sheet} isDemo={isSimulated} />}
          name={`check-up-${name}`}
        />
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
