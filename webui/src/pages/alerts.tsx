import type { VNode } from "preact";
import type { Alert, Device } from "../api/types";
import { AlertRow, worstFirst } from "../components/alert_row";
import { Empty, Page } from "../components/page";

export function AlertsPage({ alerts, devices }: { alerts: Alert[]; devices: Device[] }): VNode {
  const rows = (isClosed: boolean) =>
    (isClosed ? alerts : worstFirst(alerts, devices))
      .filter((alert) => (alert.status === "closed") === isClosed)
      .map((alert) => (
        <AlertRow
          key={alert.id}
          alert={alert}
          device={devices.find(({ id }) => id === alert.device_id)}
        />
      ));
  const [current, closed] = [rows(false), rows(true)];
  return (
    <Page
      title="Alerts"
      lead="A faulty part gets one alert, which closes by itself if the part recovers."
    >
      {current.length > 0 ? (
        current
      ) : (
        <Empty>
          Nothing needs attention. If a wheel starts to jump, or a click to count twice, you get a
          desktop notification, and the evidence appears here.
        </Empty>
      )}
      {closed.length > 0 && <h2>Closed</h2>}
      {closed}
    </Page>
  );
}
