import type { VNode } from "preact";
import type { Alert, Device } from "../api/types";
import { day, label } from "../format";
import { stateName, toneOf, wearOf } from "../parts";
import { Icon } from "./icon";

const closures = {
  recovered: "it recovered",
  replaced: "it was replaced",
  merged: "two entries were merged",
} as const;

export function statusOf(alert: Alert): string {
  if (alert.closed_at && alert.closed_because) {
    return `Closed on ${day(alert.closed_at)}: ${closures[alert.closed_because]}`;
  }
  return alert.snoozed_until ? `Snoozed until ${day(alert.snoozed_until)}` : label(alert.status);
}

export function worstFirst(alerts: Alert[], devices: Device[]): Alert[] {
  const score = ({ device_id, part }: Alert) =>
    devices.find(({ id }) => id === device_id)?.health.find((one) => one.part === part)?.score ??
    100;
  const wear = (alert: Alert) => wearOf(alert.state_now ?? alert.state);
  return alerts.toSorted((a, b) => wear(b) - wear(a) || score(a) - score(b));
}

export function AlertRow({ alert, device }: { alert: Alert; device?: Device }): VNode {
  const state = alert.state_now ?? alert.state;
  const tone = toneOf({ state, verdict: alert.verdict });
  return (
    <a
      class={`alert-row ${alert.status === "closed" ? "closed" : tone}`}
      href={`#/alerts/${alert.id}`}
    >
      <Icon name={tone} />
      <span>
        <strong>
          {device && `${device.name}: `}
          {alert.verdict.relief && `${alert.verdict.relief} `}
          {alert.verdict.headline}
        </strong>
        <span class="quiet">
          Raised on {day(alert.raised_at)} · {statusOf(alert)}
          {state !== alert.state &&
            ` · At its worst it was ${stateName(alert.state).toLowerCase()}`}
        </span>
      </span>
      <span class="more">See what to do</span>
    </a>
  );
}
