import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { send } from "../api/client";
import type { Device } from "../api/types";
import { saveFile, Working } from "../components/files";
import { Icon } from "../components/icon";
import { Page, Panel, Refused } from "../components/page";
import { plural } from "../format";

export function WrongVerdictLink({ deviceId }: { deviceId: number }): VNode {
  return (
    <a class="button" href={`#/bug-report/${deviceId}`}>
      Report a wrong verdict
    </a>
  );
}

/** All of it but the rows of events, of which a few show what they are like. */
function shortened(report: string): string {
  const rowsShown = 3;
  const lines: string[] = [];
  let rows = 0;
  for (const line of report.split("\n")) {
    const isRow = /^\d/.test(line);
    if (!isRow && rows > rowsShown)
      lines.push(`(and ${plural(rows - rowsShown, "more row")} like these)`);
    rows = isRow ? rows + 1 : 0;
    if (rows <= rowsShown) lines.push(line);
  }
  return lines.join("\n");
}

export function BugReportPage(props: { device?: Device; homepage: string | null }): VNode {
  const { device, homepage } = props;
  const [report, setReport] = useState<string>();
  const [error, setError] = useState<string>();
  useEffect(() => {
    send("GET", device ? `/devices/${device.id}/bug-report` : "/bug-report")
      .then((response) => response.text())
      .then(setReport, (refusal: Error) => setError(refusal.message));
  }, []);
  return (
    <Page
      title={device ? "Report a wrong verdict" : "Report a problem"}
      lead={device && <a href={`#/devices/${device.id}`}>{device.name}</a>}
    >
      <Panel
        title="Read it, save it and send it"
        lead="It contains no key, serial number, user name or home folder. Detent itself sends nothing."
      >
        <p>
          Send the file to{" "}
          {homepage ? (
            <a href={homepage} rel="noreferrer">
              {homepage}
            </a>
          ) : (
            "whoever gave you Detent"
          )}
          , and say what the device really does.
        </p>
        <Refused error={error} />
        {report === undefined ? (
          !error && <Working doing="Gathering" />
        ) : (
          <>
            <div class="row">
              <button
                type="button"
                class="primary"
                onClick={() => saveFile(new Blob([report]), "report", "txt")}
              >
                <Icon name="download" />
                Save the report
              </button>
            </div>
            <pre class="file">{shortened(report)}</pre>
          </>
        )}
      </Panel>
    </Page>
  );
}
