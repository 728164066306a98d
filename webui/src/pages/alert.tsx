import type { VNode } from "preact";
import { call } from "../api/client";
import { useAction, useApi } from "../api/hooks";
import type { Alert, AlertChange, Device, Exhibit } from "../api/types";
import { statusOf } from "../components/alert_row";
import { Exhibits, exhibitsKey } from "../components/exhibits";
import { StateBadge } from "../components/health";
import { Details, Empty, Facts, Page, Panel, Refused } from "../components/page";
import { FindingsTable } from "../device/findings";
import { KeysPanel } from "../device/keys_panel";
import { isRepairable, RepairPanel } from "../device/repair_panel";
import { canBeHidden } from "../devices";
import { FixLink } from "../fix/fix_link";
import { Warranty } from "../fix/warranty";
import { label, moment } from "../format";
import { theTest } from "../hands_on/figures";
import { stateName, tallyText, testAddress, wordsFor } from "../parts";
import { OwnersWord } from "../question/owners_word";
import { ReportButton } from "../report/save";
import { StickTrendPanel } from "../trend/stick_trend";
import { WrongVerdictLink } from "./bug_report";

function Responses({ alert, device }: { alert: Alert; device: Device }): VNode {
  const action = useAction();
  const change = (body: AlertChange) => () =>
    action.run(() => call("PATCH", `/alerts/${alert.id}`, body));
  const toggleMute = () =>
    action.run(() => call("PATCH", `/devices/${device.id}`, { muted: !device.muted }));
  const isOpen = alert.status === "open";
  return (
    <>
      <div class="row">
        <button type="button" onClick={change({ status: isOpen ? "acknowledged" : "open" })}>
          {isOpen ? "Acknowledge" : "Reopen"}
        </button>
        <button type="button" onClick={change({ status: "snoozed", snooze_days: 7 })}>
          Snooze for a week
        </button>
        <button type="button" onClick={toggleMute}>
          {device.muted ? "Unmute this device" : "Mute this device"}
        </button>
        {wordsFor(alert.part).isJudged && (
          <OwnersWord deviceId={device.id} part={alert.part} kind="denied" />
        )}
      </div>
      <Refused error={action.error} />
    </>
  );
}

export function AlertPage({ alert, device }: { alert: Alert; device: Device }): VNode {
  const exhibits = useApi<Exhibit[]>(`/alerts/${alert.id}/evidence`).data;
  const isClosed = alert.status === "closed";
  const { part } = alert;
  const words = wordsFor(part);
  const { fault } = alert.verdict;
  const health = isClosed ? undefined : device.health.find((one) => one.part === part);
  const { symptom, findings = [] } = health ?? {};
  // Otherwise a test raised it, and there are no strokes or clicks to show.
  const hasCounts = alert.grounds.uses > 0;
  return (
    <Page
      title={alert.verdict.headline}
      lead={<a href={`#/devices/${device.id}/${part}`}>{device.name}</a>}
      actions={
        <>
          <ReportButton device={device} />
          <WrongVerdictLink deviceId={device.id} />
        </>
      }
    >
      <div class="pair">
        <Panel
          title="What happened"
          actions={<StateBadge verdict={alert.verdict} state={alert.state_now ?? alert.state} />}
        >
          {alert.verdict.relief && <p class="advice">{alert.verdict.relief}</p>}
          <p>
            {" "}
            {alert.verdict.meaning} {symptom && `${label(symptom)}.`}
          </p>
          <Facts
            items={[
              [
                "Status",
                <span role="status">
                  {statusOf(alert) + (device.muted ? " · device muted" : "")}
                </span>,
              ],
            ]}
          />
          <Details>
            <Facts
              items={[
                ["Raised", moment(alert.raised_at)],
                ["Got worse", alert.escalated_at ? moment(alert.escalated_at) : "No"],
                ["At its worst", stateName(alert.state)],
                [
                  "Why",
                  hasCounts
                    ? tallyText(part, alert.grounds, fault ? [fault.kind] : [])
                    : "A test found it",
                ],
              ]}
            />
          </Details>
          {!isClosed && <Responses alert={alert} device={device} />}
        </Panel>
        <Panel title="What to do">
          {isClosed ? (
            <p>Nothing: this alert is closed.</p>
          ) : (
            <>
              <p class="advice">{alert.verdict.advice}</p>
              <Warranty device={device} />
              <div class="row">
                <FixLink part={part} fault={fault} deviceId={device.id} />
                {fault && (
                  <a class="button" href={testAddress(fault.test, device.id)}>
                    Confirm it with {theTest(fault.test)}
                  </a>
                )}
              </div>
            </>
          )}
        </Panel>
      </div>
      {!isClosed && canBeHidden(part, fault) && isRepairable(part) && (
        <RepairPanel device={device} part={part} />
      )}
      {findings.length > 0 && (
        <Panel title="Tests">
          <FindingsTable findings={findings} isLinked />
        </Panel>
      )}
      {words.shape === "stick" ? (
        <StickTrendPanel deviceId={device.id} part={part} />
      ) : words.shape === "keys" ? (
        <KeysPanel deviceId={device.id} />
      ) : (
        hasCounts && (
          <Panel title={`The ${words.exhibits} that caused it`} lead={exhibitsKey(part)}>
            {exhibits?.length === 0 && <Empty>These {words.exhibits} could not be stored.</Empty>}
            {exhibits && <Exhibits part={part} exhibits={exhibits} />}
          </Panel>
        )
      )}
    </Page>
  );
}
