import type { VNode } from "preact";
import { call } from "../api/client";
import { useAction } from "../api/hooks";
import type { Alert, Device, Exhibit, Health, KeyFaults, Note, Trend } from "../api/types";
import { Icon } from "../components/icon";
import { Refused } from "../components/page";
import { saveAsHtml } from "../components/standalone";
import { judgedParts, leadingPart, needsFixing } from "../devices";
import { Report, type ReportData } from "./report";

/** A fault that only its owner could confirm has no worst examples, but it has its latest ones. */
function evidenceOf({ part, question, asks_about }: Health): string {
  return `part=${part}${question === "confirmed" && asks_about ? `&fault=${asks_about.kind}` : ""}`;
}

/** The parts that have had faults get a section each, and with none the first does. */
async function gather(id: number): Promise<ReportData> {
  const route = `/devices/${id}`;
  const [device, notes, alerts, keys] = await Promise.all([
    call<Device>("GET", route),
    call<Note[]>("GET", `${route}/notes`),
    call<Alert[]>("GET", "/alerts"),
    call<KeyFaults[]>("GET", `${route}/keys`),
  ]);
  // The maker is to see the wear, whatever repair hides of it.
  for (const { verdict, question } of device.health) {
    verdict.relief = "";
    if (question === "confirmed")
      verdict.meaning = "The owner confirms this. It is not in the score.";
  }
  const parts = judgedParts(device)
    .filter((health) => health.faults > 0 || needsFixing(health) || health === leadingPart(device))
    .map(async (health) => ({
      health,
      trend: await call<Trend>("GET", `${route}/trend?range=all&part=${health.part}`),
      exhibits: await call<Exhibit[]>("GET", `${route}/evidence?${evidenceOf(health)}`),
      notes: notes.filter(({ part }) => part === health.part),
      alerts: alerts.filter(
        ({ device_id, part }) => device_id === device.id && part === health.part,
      ),
    }));
  return { device, parts: await Promise.all(parts), keys };
}

async function save(device: Device): Promise<void> {
  const data = await gather(device.id);
  await saveAsHtml(<Report {...data} />, `Wear report: ${data.device.name}`, device.name);
}

export function ReportButton({ device }: { device: Device }): VNode {
  const action = useAction();
  return (
    <>
      <button type="button" onClick={() => action.run(() => save(device))}>
        <Icon name="download" />
        Save warranty report
      </button>
      <Refused error={action.error} />
    </>
  );
}
