import { render, type VNode } from "preact";
import { call } from "../api/client";
import { useAction } from "../api/hooks";
import type { Alert, Device, Exhibit, Note, Trend } from "../api/types";
import { today } from "../format";
import { Icon } from "../parts/icon";
import { Refused } from "../parts/page";
import { Report, type ReportData } from "./report";
import "../styles/report.css";

async function gather(device: Device, isDemo: boolean): Promise<ReportData> {
  const route = `/devices/${device.id}`;
  const [trend, exhibits, notes, alerts] = await Promise.all([
    call<Trend>("GET", `${route}/trend?range=all`),
    call<Exhibit[]>("GET", `${route}/evidence`),
    call<Note[]>("GET", `${route}/notes`),
    call<Alert[]>("GET", "/alerts"),
  ]);
  return {
    device,
    trend,
    exhibits,
    notes,
    isDemo,
    alerts: alerts.filter((alert) => alert.device_id === device.id),
  };
}

/** One file with no script, which carries the dashboard's styles and loads nothing. */
async function toHtml(data: ReportData): Promise<string> {
  const styles = await (await fetch("/app.css")).text();
  const [title, body] = [document.createElement("title"), document.createElement("body")];
  title.textContent = `Scroll wheel report: ${data.device.name}`;
  render(<Report {...data} />, body);
  const head = `<meta charset="utf-8"><meta name="viewport" content="width=device-width">${title.outerHTML}`;
  const html = `<!doctype html><html lang="en"><head>${head}<style>${styles}</style></head>${body.outerHTML}</html>`;
  render(null, body);
  return html;
}

async function save(device: Device, isDemo: boolean): Promise<void> {
  const html = await toHtml(await gather(device, isDemo));
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([html], { type: "text/html" }));
  link.download = `detent-${device.name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-")}-${today()}.html`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function ReportButton({ device, isDemo }: { device: Device; isDemo: boolean }): VNode {
  const action = useAction();
  return (
    <>
      <button type="button" onClick={() => action.run(() => save(device, isDemo))}>
        <Icon name="download" />
        Save warranty report
      </button>
      <Refused error={action.error} />
    </>
  );
}
