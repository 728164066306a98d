import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type ApiError, call } from "../api/client";
import { useAction } from "../api/hooks";
import type { Imported } from "../api/types";
import { DownloadButton, FileButton, Working } from "../components/files";
import { Panel, Refused } from "../components/page";
import { count, plural } from "../format";

function describe(imported: Imported): string {
  if (Object.values(imported).every((value) => value === 0)) return "All of it was here already.";
  const { devices, days, alerts, notes, results, updated, left_out = [] } = imported;
  return [
    `Added ${plural(devices, "device")}, ${plural(days, "daily count")}, ${plural(alerts, "alert")}, ${plural(notes, "note")} and ${plural(results, "test result")}.`,
    updated && `Choices, verdicts and alerts brought up to date: ${count(updated)}.`,
    ...left_out.map(
      (kind) => `Left out ${kind.what}: ${count(kind.count)}, because ${kind.reason}.`,
    ),
  ]
    .filter(Boolean)
    .join(" ");
}

/** Only a refusal shows that nothing was stored. */
function explain({ status, message }: ApiError): never {
  throw new Error(
    status
      ? `Nothing was imported. ${message}`
      : "Detent's answer did not arrive, so the file may or may not have been imported. It is safe to import it again.",
  );
}

export function TransferPanel(): VNode {
  const action = useAction();
  const [imported, setImported] = useState<Imported>();

  function merge(file: File): void {
    setImported(undefined);
    void action.run(() => call<Imported>("POST", "/import", file).then(setImported, explain));
  }

  return (
    <Panel
      title="Export and import"
      lead="An export or a backup merges into the history that is here. Importing it twice changes nothing."
    >
      <div class="row">
        <DownloadButton label="History" route="/export" name="history" ending="json" />
        <DownloadButton label="Trends as CSV" route="/export/trends" name="trends" ending="csv" />
        <DownloadButton
          label="Test results as CSV"
          route="/export/results"
          name="results"
          ending="csv"
        />
        <FileButton label="Import a history…" onChosen={merge} />
        <span role="status">{imported && describe(imported)}</span>
      </div>
      {action.isRunning && <Working doing="Checking and merging" />}
      <Refused error={action.error} />
    </Panel>
  );
}
