import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api/client";
import { useAction, useApi } from "../api/hooks";
import type { Device, Settings, Status } from "../api/types";
import { Choice } from "../components/choice";
import { Details, Empty, Page, Panel, Refused } from "../components/page";
import { changeSettings, Switch } from "../components/switch";
import { ErasePanel } from "./privacy";
import { RetentionForm } from "./retention_form";
import { RunningPanel } from "./running_panel";
import { TransferPanel } from "./transfer_panel";

const sensitivities = [
  ["low", "Low"],
  ["normal", "Normal"],
  ["high", "High"],
] as const;

const sensitivityMeanings = {
  low: "Detent waits for twice the usual evidence, so an alert comes later.",
  normal: "Detent tells you once it is sure of a fault. This suits most people.",
  high: "An alert comes a little sooner, and a false alert is a little more likely.",
} as const;

function AlertsPanel({ settings }: { settings: Settings }): VNode {
  const { sensitivity = "normal" } = settings;
  const action = useAction();
  const [wasShown, setShown] = useState(false);

  function sendTest(): void {
    setShown(false);
    void action.run(() => call("POST", "/test-notification").then(() => setShown(true)));
  }

  return (
    <Panel title="Notifications" lead={sensitivityMeanings[sensitivity]}>
      <div class="row">
        <Choice
          name="Sensitivity"
          options={sensitivities}
          value={sensitivity}
          onChange={(chosen) => action.run(() => changeSettings({ sensitivity: chosen }))}
        />
        <button type="button" onClick={sendTest}>
          Send a test notification
        </button>
        <span role="status">{wasShown && "Sent."}</span>
      </div>
      <Refused error={action.error} />
    </Panel>
  );
}

function IgnorePanel({ devices }: { devices: Device[] }): VNode {
  const current = devices.filter((device) => !device.retired);
  return (
    <Panel
      title="Devices to ignore"
      lead="Nothing is recorded from a ticked device. Its history stays."
    >
      {current.length === 0 && <Empty>No device has been seen yet.</Empty>}
      <div class="fields wide">
        {current.map(({ id, name, ignored }) => (
          <Switch
            key={id}
            label={name}
            isOn={ignored}
            onChange={(isOn) => call("PATCH", `/devices/${id}`, { ignored: isOn })}
          />
        ))}
      </div>
    </Panel>
  );
}

export function SettingsPage({ status, devices }: { status: Status; devices: Device[] }): VNode {
  const settings = useApi<Settings>("/settings").data;
  return (
    <Page
      title="Settings"
      lead={
        <>
          Detent {status.version}
          {status.homepage && (
            <>
              {" "}
              ·{" "}
              <a href={status.homepage} rel="noreferrer">
                {status.homepage}
              </a>
            </>
          )}
        </>
      }
      actions={
        <a class="button" href="#/bug-report">
          Report a problem
        </a>
      }
    >
      {settings && (
        <>
          <div class="pair">
            <RunningPanel settings={settings} status={status} devices={devices} />
            <AlertsPanel settings={settings} />
          </div>
          <IgnorePanel devices={devices} />
          <Panel
            title="History"
            lead="Leave the box empty to keep it for good. If you shorten the time, Detent asks before it deletes anything."
          >
            <RetentionForm settings={settings} />
          </Panel>
          <Panel
            title="Privacy"
            lead="Detent never keeps what you type, and sends nothing anywhere."
          >
            <p>
              <a href="#/privacy">See everything that is stored</a>
            </p>
          </Panel>
          <TransferPanel />
          <ErasePanel />
          <Details label="Advanced">
            <Panel
              title="Monthly recap"
              lead="One notification a month says how things stand, and how much you scrolled and clicked."
            >
              <Switch
                label="Send me a recap each month"
                isOn={settings.monthly_recap ?? false}
                onChange={(isOn) => changeSettings({ monthly_recap: isOn })}
              />
            </Panel>
            <Panel title="Days to keep other data" lead="Leave a box empty to keep that for good.">
              <RetentionForm settings={settings} isAdvanced />
            </Panel>
            <Panel
              title="Metrics for Prometheus"
              lead="This matters only if a monitoring system reads this desk. Its counters can show when you work."
            >
              <Switch
                label="Share only states and scores"
                isOn={settings.metrics_states_only ?? false}
                onChange={(isOn) => changeSettings({ metrics_states_only: isOn })}
              />
            </Panel>
          </Details>
        </>
      )}
    </Page>
  );
}
