import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useLive } from "../api/live";
import type { Alert, Device, Status } from "../api/types";
import { AlertRow, worstFirst } from "../components/alert_row";
import { CaptureTag, HealthSummary, StateBadge } from "../components/health";
import { Icon } from "../components/icon";
import { Empty, Facts, Page } from "../components/page";
import { ProblemNotice } from "../components/problem";
import {
  hasTellingHistory,
  isFaulty,
  judgedParts,
  leadingPart,
  subtitleOf,
  whyNotWatched,
} from "../devices";
import { wearOf, wordsFor } from "../parts";
import { SymptomPanel } from "../symptom/symptoms";
import { Sparkline } from "../trend/sparkline";
import { Answer, OtherQuestion, WarrantyReminder } from "./answer";
import { FirstRun } from "./first_run";

const welcomedKey = "detent.welcomed";

function DeviceCard({ device }: { device: Device }): VNode {
  const [lastTick, setLastTick] = useState(0);
  useLive((message) => {
    // The glow starts again with each new key, and four times a second is enough.
    if (message.type === "wheel" && message.device_id === device.id)
      setLastTick(Math.floor(Date.now() / 250));
  });
  const leading = leadingPart(device);
  const others = judgedParts(device).filter((health) => health !== leading && isFaulty(health));
  return (
    <article class="panel card">
      <div class="card-head">
        <span key={lastTick} class={lastTick ? "kind turning" : "kind"}>
          <Icon name={device.kind} />
        </span>
        <div>
          <h2>
            <a href={`#/devices/${device.id}`}>{device.name}</a>
          </h2>
          <p class="quiet">{subtitleOf(device)}</p>
        </div>
        <CaptureTag device={device} />
      </div>
      {leading ? (
        <>
          <h3>{wordsFor(leading.part).name}</h3>
          <HealthSummary health={leading} />
          {hasTellingHistory(leading) && <Sparkline deviceId={device.id} part={leading.part} />}

          {others.length > 0 && (
            <Facts
              items={others.map(({ part, state }) => [
                wordsFor(part).name,
                <StateBadge state={state} />,
              ])}
            />
          )}
        </>
      ) : (
        <p class="quiet">{whyNotWatched(device)}</p>
      )}
    </article>
  );
}

// The worst come first, and among equals those that are plugged in.
function Cards({ devices }: { devices: Device[] }): VNode {
  const urgency = (device: Device) => {
    const leading = leadingPart(device);
    if (device.retired || device.ignored) return -1;
    if (leading && isFaulty(leading)) return 1000 * wearOf(leading.state) - (leading.score ?? 0);
    return (leading ? 2 : 0) + Number(device.capture !== "unplugged");
  };
  return (
    <div class="cards">
      {devices
        .toSorted((a, b) => urgency(b) - urgency(a))
        .map((device) => (
          <DeviceCard key={device.id} device={device} />
        ))}
    </div>
  );
}

function UnusedMice({ devices }: { devices: Device[] }): VNode | null {
  return devices.length === 0 ? null : (
    <p class="quiet">
      Never used:{" "}
      {devices.map((device, index) => (
        <span key={device.id}>
          {index > 0 && ", "}
          <a href={`#/devices/${device.id}`}>{device.name}</a>
        </span>
      ))}
    </p>
  );
}

export function OverviewPage(props: { status: Status; devices: Device[]; alerts: Alert[] }): VNode {
  const { status, devices, alerts } = props;
  const { answer } = status;
  const [isFirstRun, setFirstRun] = useState(!status.demo && !localStorage.getItem(welcomedKey));
  function finishFirstRun(): void {
    localStorage.setItem(welcomedKey, "yes");
    setFirstRun(false);
  }
  const open = worstFirst(
    alerts.filter((alert) => alert.status === "open"),
    devices,
  );
  return (
    <Page title="Overview" isTitleHidden>
      <Answer answer={answer} />
      {devices.map((device) => (
        <OtherQuestion key={device.id} device={device} answer={answer} />
      ))}
      {status.problems.map((problem) => (
        <ProblemNotice problem={problem} />
      ))}
      {isFirstRun && <FirstRun devices={devices} status={status} onDone={finishFirstRun} />}
      <SymptomPanel />
      {devices.map((device) => (
        <WarrantyReminder key={device.id} device={device} />
      ))}
      <div class="heading">
        <h2>Your devices</h2>
        <a class="button" href="#/checkup">
          Check a device
        </a>
      </div>
      {devices.length === 0 && <Empty>Each device that you plug in appears here.</Empty>}
      <Cards devices={devices.filter((device) => !device.unused)} />
      <UnusedMice devices={devices.filter((device) => device.unused)} />
      {open.length > 0 && <h2>Open alerts</h2>}
      {open.map((alert) => (
        <AlertRow
          key={alert.id}
          alert={alert}
          device={devices.find(({ id }) => id === alert.device_id)}
        />
      ))}
    </Page>
  );
}
