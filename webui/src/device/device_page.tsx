import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useApi } from "../api/hooks";
import type { Alert, Device, Exhibit, Health, Note, Part, Status } from "../api/types";
import { PastCheckups } from "../checkup/start";
import { Exhibits, exhibitsKey } from "../components/exhibits";
import { CaptureTag, HealthSummary, PartTotals } from "../components/health";
import { Icon } from "../components/icon";
import { Details, Empty, Page, Panel } from "../components/page";
import { Command, ProblemNotice } from "../components/problem";
import {
  canBeHidden,
  judgedParts,
  leadingPart,
  mayOptIn,
  needsFixing,
  subtitleOf,
  whyNotWatched,
} from "../devices";
import { FixLink, RepairLink } from "../fix/fix_link";
import { count, day, fixed } from "../format";
import { StutterPanel } from "../hands_on/stutter_panel";
import { isCounted, toneOf, wordsFor } from "../parts";
import { Answers } from "../question/answers";
import { OwnersWord } from "../question/owners_word";
import { ReportButton } from "../report/save";
import { StickTrendPanel } from "../trend/stick_trend";
import { TrendPanel } from "../trend/trend_panel";
import { AboutPanel } from "./about_panel";
import { BatteryPanel } from "./battery_panel";
import { FindingsTable } from "./findings";
import { KeysPanel } from "./keys_panel";
import { LivePanel } from "./live_panel";
import { NotesPanel } from "./notes_panel";
import { PurchaseQuestion } from "./purchase_question";
import { isRepairable, RepairPanel } from "./repair_panel";

interface PartProps {
  device: Device;
  health: Health;
  /** The part's alert, unless that is closed. */
  alert?: Alert;
}

function HealthPanel({ device, health, alert }: PartProps): VNode {
  const { name, method, isJudged } = wordsFor(health.part);
  const isSound = !needsFixing(health) && health.question !== "open";
  return (
    <Panel title={name} actions={alert && <a href={`#/alerts/${alert.id}`}>See the alert</a>}>
      <HealthSummary health={health} />
      {health.note && <p class="notice">{health.note}</p>}
      {health.question === "open" && (
        <>
          <p class="advice">{health.verdict.headline}</p>
          <Answers deviceId={device.id} health={health} />
        </>
      )}
      {needsFixing(health) && (
        <>
          <p>{health.verdict.advice}</p>
          <div class="row">
            <FixLink
              isPlain={toneOf(health) === "calm"}
              part={health.part}
              fault={health.verdict.fault}
              deviceId={device.id}
            />
            <RepairLink device={device} part={health.part} />
          </div>
        </>
      )}
      {isSound && isCounted(health.part) && <PartTotals health={health} />}
      {isSound && isJudged && health.state !== "not_applicable" && !device.retired && (
        <div class="row">
          <OwnersWord deviceId={device.id} part={health.part} kind="confirmed" />
        </div>
      )}
      <Details>
        {health.findings.length > 0 && <FindingsTable findings={health.findings} isLinked />}
        {!isSound && isCounted(health.part) && <PartTotals health={health} />}
        <a href={method}>How this is measured</a>
      </Details>
    </Panel>
  );
}

function LifePanel({ device, health }: PartProps): VNode | null {
  const replaced = useApi<Note[]>(`/devices/${device.id}/notes`, 5000).data?.find(
    ({ part, kind }) => part === health.part && kind === "replaced",
  );
  const presses = replaced?.outcome?.uses_since ?? health.uses;
  const rated = device.rated_presses;
  return rated === null ? null : (
    <Panel title="Rated life" lead="Detent counts only the presses since it was installed.">
      <p class="headline">{fixed((100 * presses) / rated, 1)}%</p>
      <progress aria-label="Rated life used" value={presses} max={rated} />
      <p>
        {count(presses)} of {count(rated)} presses
        {replaced && ` since the switch was replaced on ${day(replaced.at)}`}. A switch can make
        false clicks long before its rated life is over.
      </p>
    </Panel>
  );
}

function OptIn({ device }: { device: Device }): VNode {
  const permit = useApi<Status>("/status").data?.permit_command;
  return (
    <Panel title="Watch for keys that type twice">
      {device.kind !== "keyboard" && (
        <p>This device can also send keys. If you type through it, you can let Detent read them.</p>
      )}
      <p>
        On Linux, this command lets every program that you run read this keyboard's keys, passwords
        included. Detent itself keeps only hourly totals, and a daily count of faults for a faulty
        key.
      </p>
      {permit && <Command text={`${permit} ${device.identities[0]?.model}`} />}
    </Panel>
  );
}

function WorstPanel({ deviceId, part }: { deviceId: number; part: Part }): VNode | null {
  const exhibits = useApi<Exhibit[]>(`/devices/${deviceId}/evidence?part=${part}`).data;
  return exhibits?.length ? (
    <Panel title={`Worst ${wordsFor(part).exhibits}`} lead={exhibitsKey(part)}>
      <Exhibits part={part} exhibits={exhibits} />
    </Panel>
  ) : null;
}

function PartView({ device, health, alert }: PartProps): VNode {
  const { part } = health;
  const { shape } = wordsFor(part);
  const hasTrend = isCounted(part);
  const isRepairShown =
    device.repair.on ||
    canBeHidden(part, health.verdict.fault) ||
    ["by_itself", "stuck"].includes(health.verdict.fault?.kind ?? "");
  return (
    <>
      <div class={hasTrend || shape === "stick" ? "verdict-and-trend" : "stack"}>
        <div class="stack">
          <HealthPanel device={device} health={health} alert={alert} />
          {part === "wheel" && <LivePanel device={device} />}
          {shape === "button" && <LifePanel device={device} health={health} />}
        </div>
        {hasTrend && <TrendPanel device={device} part={part} />}
        {shape === "stick" && <StickTrendPanel deviceId={device.id} part={part} />}
      </div>
      {isRepairShown && isRepairable(part) && <RepairPanel device={device} part={part} />}
      {shape === "keys" && <KeysPanel deviceId={device.id} />}
      {isCounted(part) && health.faults > 0 && shape !== "keys" && (
        <Details label="Show the evidence">
          <WorstPanel deviceId={device.id} part={part} />
        </Details>
      )}
      {shape === "connection" && device.kind === "mouse" && <StutterPanel device={device} />}
      <NotesPanel deviceId={device.id} part={part} />
    </>
  );
}

interface Props {
  device: Device;
  part?: string;
  devices: Device[];
  alerts: Alert[];
}

export function DevicePage({ device, part, devices, alerts }: Props): VNode {
  const parts = judgedParts(device);
  // The page stays on its part, even once that is no longer the most worn.
  const [first] = useState(part ?? leadingPart(device)?.part);
  const shown = parts.find((health) => health.part === first) ?? leadingPart(device);
  const alert = alerts.find(
    (one) => one.device_id === device.id && one.part === shown?.part && one.status !== "closed",
  );
  const words = shown && wordsFor(shown.part);
  return (
    <Page
      title={device.name}
      lead={
        <>
          {subtitleOf(device)} <CaptureTag device={device} />
        </>
      }
      actions={
        <>
          {!device.virtual && !device.retired && (
            <a class="button" href={`#/checkup/${device.id}`}>
              Check this {device.kind.replace("_", " ")}
            </a>
          )}
          {words?.test && (
            <a class="button" href={`#/tests/${words.test}/${device.id}`}>
              Test the {words.shape === "connection" ? words.shape : words.test}
            </a>
          )}
          {words && <ReportButton device={device} />}
        </>
      }
    >
      {device.problem && <ProblemNotice problem={device.problem} />}
      {device.remapping && <p class="notice calm">{device.remapping}</p>}
      {parts.length > 1 && (
        <nav aria-label="Parts" class="parts">
          {parts.map((health) => (
            <a
              key={health.part}
              class={toneOf(health)}
              href={`#/devices/${device.id}/${health.part}`}
              aria-current={health === shown ? "page" : undefined}
            >
              <Icon name={toneOf(health)} />
              {wordsFor(health.part).name}
            </a>
          ))}
        </nav>
      )}
      {shown && <PartView key={shown.part} device={device} health={shown} alert={alert} />}
      {!shown && !(device.kind === "keyboard" && mayOptIn(device)) && (
        <Empty>{whyNotWatched(device)}</Empty>
      )}
      {shown && !device.health.some(needsFixing) && <PurchaseQuestion device={device} />}
      {mayOptIn(device) && <OptIn device={device} />}
      {device.battery && <BatteryPanel deviceId={device.id} />}
      <PastCheckups deviceId={device.id} />
      <AboutPanel device={device} devices={devices} />
    </Page>
  );
}
