import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useLive } from "../api/live";
import type { Device, Health, Status } from "../api/types";
import { CaptureTag, HealthSummary, ScoreRing, StateBadge } from "../components/health";
import { Icon } from "../components/icon";
import { Empty, Page } from "../components/page";
import { ProblemNotice } from "../components/problem";
import {
  hasTellingHistory,
  isFaulty,
  leadingPart,
  needsFixing,
  subtitleOf,
  whyNotWatched,
  worstPartsFirst,
} from "../devices";
import { toneOf, wearOf, wordsFor } from "../parts";
import { SymptomPanel } from "../symptom/symptoms";
import { Sparkline } from "../trend/sparkline";
import { Answer, OtherQuestion, WarrantyReminder } from "./answer";
import { FirstRun } from "./first_run";

const welcomedKey = "detent.welcomed";

interface CardProps {
  device: Device;
  answer: Status["answer"];
}

/** One line for each faulty part. The fault that the page opens with is not said again. */
function FaultyParts({ device, answer }: CardProps): VNode {
  // The badge says all that its headline would.
  const isPlainWear = ({ part, verdict }: Health) =>
    !verdict.fault || verdict.fault.kind === wordsFor(part).usualFault?.kind;
  const isSaidAbove = ({ part }: Health) => answer.device_id === device.id && answer.part === part;
  return (
    <ul class="faulty-parts">
      {worstPartsFirst(device)
        .filter((health) => needsFixing(health) || health.question === "open")
        .map((health) => (
          <li key={health.part}>
            <StateBadge {...health} />
            <span>
              {isSaidAbove(health) || isPlainWear(health) || toneOf(health) === "calm"
                ? wordsFor(health.part).name
                : `${health.verdict.headline}.`}
            </span>
          </li>
        ))}
    </ul>
  );
}

function DeviceCard({ device, answer }: CardProps): VNode {
  const [lastTick, setLastTick] = useState(0);
  useLive((message) => {
    // The glow starts again with each new key, and four times a second is enough.
    if (message.type === "wheel" && message.device_id === device.id)
      setLastTick(Math.floor(Date.now() / 250));
  });
  const leading = leadingPart(device);
  const isSound = !needsFixing(leading) && leading?.question !== "open";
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
          {isSound ? (
            <>
              <h3>{wordsFor(leading.part).name}</h3>
              <HealthSummary health={leading} />
            </>
          ) : (
            <div class="summary">
              <ScoreRing score={leading.score} state={toneOf(leading)} />
              <FaultyParts device={device} answer={answer} />
            </div>
          )}
          {hasTellingHistory(leading) && <Sparkline deviceId={device.id} part={leading.part} />}
        </>
      ) : (
        <p class="quiet">{whyNotWatched(device)}</p>
      )}
    </article>
  );
}

// Those that are plugged in come first, and among them the worst.
function Cards({ devices, answer }: { devices: Device[]; answer: Status["answer"] }): VNode {
  const urgency = (device: Device) => {
    const leading = leadingPart(device);
    if (device.retired || device.ignored) return -1;
    if (leading && isFaulty(leading) && device.capture !== "unplugged")
      return 1000 * wearOf(leading.state) - (leading.score ?? 0);
    return (device.capture === "unplugged" ? 0 : 2) + (leading ? 1 : 0);
  };
  return (
    <div class="cards">
      {devices
        .toSorted((a, b) => urgency(b) - urgency(a))
        .map((device) => (
          <DeviceCard key={device.id} device={device} answer={answer} />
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

export function OverviewPage(props: { status: Status; devices: Device[] }): VNode {
  const { status, devices } = props;
  const { answer } = status;
  const [isFirstRun, setFirstRun] = useState(!status.demo && !localStorage.getItem(welcomedKey));
  function finishFirstRun(): void {
    localStorage.setItem(welcomedKey, "yes");
    setFirstRun(false);
  }

  return (
    <Page title="Overview" isTitleHidden>
      <Answer answer={answer} devices={devices} />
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
      <Cards answer={answer} devices={devices.filter((device) => !device.unused)} />
      <UnusedMice devices={devices.filter((device) => device.unused)} />
    </Page>
  );
}
