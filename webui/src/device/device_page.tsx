import type { VNode } from "preact";
import { useApi } from "../api/hooks";
import type { Alert, Device, Exhibit, Health } from "../api/types";
import { isFaulty, isWatched, subtitleOf, wheelOf, whyNotWatched } from "../devices";
import { AlertRow } from "../parts/alert_row";
import { CaptureTag, HealthSummary, WheelTotals } from "../parts/health";
import { Empty, Page, Panel } from "../parts/page";
import { ProblemNotice } from "../parts/problem";
import { Strokes, strokesKey } from "../parts/strokes";
import { ReportButton } from "../report/save";
import { TrendPanel } from "../trend/trend_panel";
import { AboutPanel } from "./about_panel";
import { FilterPanel } from "./filter_panel";
import { LivePanel } from "./live_panel";
import { NotesPanel } from "./notes_panel";

function HealthPanel({ wheel }: { wheel: Health }): VNode {
  return (
    <Panel title="Scroll wheel" actions={<a href="#/method">How this is measured</a>}>
      <HealthSummary health={wheel} />
      {isFaulty(wheel) && <p class="advice">{wheel.verdict.advice}</p>}
      <WheelTotals wheel={wheel} />
    </Panel>
  );
}

function WorstPanel({ deviceId }: { deviceId: number }): VNode | null {
  const exhibits = useApi<Exhibit[]>(`/devices/${deviceId}/evidence`).data;
  return exhibits?.length ? (
    <Panel title="Worst strokes" lead={strokesKey}>
      <Strokes exhibits={exhibits} />
    </Panel>
  ) : null;
}

interface Props {
  device: Device;
  devices: Device[];
  alerts: Alert[];
  isDemo: boolean;
}

export function DevicePage({ device, devices, alerts, isDemo }: Props): VNode {
  const wheel = isWatched(device) ? wheelOf(device) : undefined;
  return (
    <Page
      title={device.name}
      lead={
        <>
          {subtitleOf(device)} <CaptureTag device={device} />
        </>
      }
      actions={
        wheel && (
          <>
            <a class="button" href={`#/tests/wheel/${device.id}`}>
              Test the wheel
            </a>
            <ReportButton device={device} isDemo={isDemo} />
          </>
        )
      }
    >
      {device.problem && <ProblemNotice problem={device.problem} />}
      {alerts
        .filter((alert) => alert.device_id === device.id && alert.status !== "closed")
        .map((alert) => (
          <AlertRow key={alert.id} alert={alert} />
        ))}
      {wheel ? (
        <>
          <div class="pair">
            <HealthPanel wheel={wheel} />
            <LivePanel device={device} />
          </div>
          <TrendPanel device={device} />
          {wheel.faults > 0 && <WorstPanel deviceId={device.id} />}
          {isFaulty(wheel) && <FilterPanel deviceId={device.id} />}
          <NotesPanel deviceId={device.id} />
        </>
      ) : (
        <Empty>{whyNotWatched(device)}</Empty>
      )}
      <AboutPanel device={device} devices={devices} />
    </Page>
  );
}
