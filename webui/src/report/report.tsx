import type { VNode } from "preact";
import type { Alert, Device, Exhibit, Health, KeyFaults, Note, State, Trend } from "../api/types";
import { statusOf } from "../components/alert_row";
import { Exhibits, exhibitsKey } from "../components/exhibits";
import { HealthSummary, StateBadge } from "../components/health";
import { Facts, Table } from "../components/page";
import { FindingsTable } from "../device/findings";
import { ChatteringKeys } from "../device/keys_panel";
import { outcomeText } from "../device/notes_panel";
import { hasTellingHistory, judgedParts, modelsOf, serialsOf } from "../devices";
import { count, day, fixed, label, today } from "../format";
import { ChatterMethod } from "../pages/chatter_method";
import { ConnectionMethod } from "../pages/connection_method";
import { StickMethod } from "../pages/stick_method";
import { WearMethod } from "../pages/wear_method";
import { isCounted, isStick, stateName, tallyText, wordsFor } from "../parts";
import { FaultKinds } from "../trend/kinds";
import { StickChart, StickTests } from "../trend/stick_trend";
import { markName, TrendChart } from "../trend/trend_chart";
import { MarkList, TrendTotals } from "../trend/trend_panel";
import { outlookText } from "../trend/words";

export interface PartData {
  health: Health;
  trend: Trend;
  exhibits: Exhibit[];
  alerts: Alert[];
  notes: Note[];
}

export interface ReportData {
  device: Device;
  parts: PartData[];
  keys: KeyFaults[];
}

function Findings({ device }: { device: Device }): VNode {
  const facts: [string, string | null | undefined][] = [
    ["Product", device.product],
    ["Maker", device.maker],
    ["Model", modelsOf(device)],
    ["Serial number", serialsOf(device)],
    ["Purchased", device.purchased_on && day(device.purchased_on)],
    ["Warranty until", device.warranty_ends_on && day(device.warranty_ends_on)],
    ["Rated presses", device.rated_presses ? count(device.rated_presses) : null],
    ["Watched", `${day(device.first_seen)} to ${day(device.last_seen)}`],
  ];
  return (
    <div class="pair">
      <section class="stack">
        <h2>Device</h2>
        <Facts items={facts.filter(([, value]) => value)} />
      </section>
      <section class="stack">
        <h2>Findings</h2>
        <Facts
          items={judgedParts(device).map((health) => [
            wordsFor(health.part).name,
            <>
              <StateBadge state={health.state} question={health.question} />
              {health.verdict.fault && <p>{health.verdict.headline}.</p>}
              {health.uses > 0 && (health.faults > 0 || health.findings.length === 0) && (
                <p>{tallyText(health.part, health, health.kinds)} over its lifetime</p>
              )}
            </>,
          ])}
        />
      </section>
    </div>
  );
}

function plainState(state?: State | null): string {
  return stateName(state ?? "not_applicable").toLowerCase();
}

// Whether the owner snoozed or acknowledged an alert is of no interest to the maker.
function outcomeOf(alert: Alert): string {
  if (alert.status === "closed") return statusOf(alert);
  const hasImproved = alert.state_now && alert.state_now !== alert.state;
  return `The fault is still there${hasImproved ? `; now: ${plainState(alert.state_now)}` : ""}`;
}

function History({ alerts, notes }: Pick<PartData, "alerts" | "notes">): VNode | null {
  // Free notes are the owner's own, and stay out of a document for the maker.
  const entries = [
    ...alerts.map((alert) => ({
      at: alert.raised_at,
      what: alert.escalated_at ? "Alert raised" : `Alert: ${plainState(alert.state)}`,
      more: alert.escalated_at ? "It got worse later" : outcomeOf(alert),
    })),
    ...alerts.flatMap((alert) =>
      alert.escalated_at
        ? [
            {
              at: alert.escalated_at,
              what: `It got worse: ${plainState(alert.state)}`,
              more: outcomeOf(alert),
            },
          ]
        : [],
    ),
    ...notes
      .filter((note) => note.outcome)
      .map((note) => ({
        at: note.at,
        what: markName(note.kind, note.part),
        more: outcomeText(note),
      })),
  ].sort((a, b) => a.at.localeCompare(b.at));
  return entries.length === 0 ? null : (
    <section class="stack">
      <h3>Alerts and fixes</h3>
      <Table
        head={["Date", "Event", "Outcome"]}
        rows={entries.map(({ at, what, more }) => [day(at), label(what), more])}
      />
    </section>
  );
}

function PartSection({ health, trend, exhibits, alerts, notes }: PartData): VNode {
  const { part, recent_rate } = health;
  const words = wordsFor(part, health.kinds);
  const findings = health.findings.length > 0 && <FindingsTable findings={health.findings} />;
  if (!isCounted(part) || (health.faults === 0 && !hasTellingHistory(health))) {
    return (
      <>
        <section class="stack">
          <h2>{words.name}</h2>
          <HealthSummary health={health} />
          {findings}
          <FaultKinds trend={trend} part={part} />
          {isStick(part) && trend.marks.some(({ offset }) => typeof offset === "number") && (
            <>
              <StickChart trend={trend} part={part} width={900} />
              <StickTests trend={trend} />
            </>
          )}
        </section>
        <History alerts={alerts} notes={notes} />
      </>
    );
  }
  return (
    <>
      <section class="stack">
        <h2>{words.name}</h2>
        <HealthSummary health={health} />
        {findings}
        <p>
          {recent_rate !== null &&
            `In recent use it made ${fixed(recent_rate, 1)} ${words.fault[1]} per ${count(1000)} ${words.use[1]}, where healthy is under ${words.healthyBelow}. `}
          {outlookText(trend, part)}
        </p>
        <h3>
          Totals and averages from {day(trend.first)} to {day(trend.last)}
        </h3>
        {trend.total.uses < health.uses && (
          <p>The daily figures from before that are no longer kept.</p>
        )}
        <TrendTotals trend={trend} part={part} />
        <TrendChart trend={trend} part={part} width={900} />
        <FaultKinds trend={trend} part={part} />
        <MarkList trend={trend} part={part} />
      </section>
      <History alerts={alerts} notes={notes} />
      {exhibits.length > 0 && (
        <section class="stack">
          <h3>Worst {words.exhibits}</h3>
          <p>{exhibitsKey(part)}</p>
          <Exhibits part={part} exhibits={exhibits} />
        </section>
      )}
    </>
  );
}

export function Report({ device, parts, keys }: ReportData): VNode {
  const counted = parts.filter(
    ({ health }) => isCounted(health.part) && (health.faults > 0 || hasTellingHistory(health)),
  );
  const shapes = counted.map(({ health }) => wordsFor(health.part).shape);
  const hasFindings = parts.some(({ health }) => health.findings.length > 0);
  const sources = [
    counted.length > 0 && "ordinary use",
    (hasFindings || counted.length === 0) && "tests",
  ];
  return (
    <main class="report">
      {device.simulated && (
        <p class="notice">Simulated data from Detent's demo. This is no real device.</p>
      )}
      <div>
        <h1>Wear report: {device.name}</h1>
        <p class="quiet">
          Made by Detent on {day(today())}, from measurements during{" "}
          {sources.filter(Boolean).join(" and ")}.
        </p>
      </div>
      <Findings device={device} />
      {parts.map((part) => (
        <PartSection key={part.health.part} {...part} />
      ))}
      {keys.length > 0 && (
        <section class="stack">
          <h3>Faulty keys</h3>
          <ChatteringKeys keys={keys} />
        </section>
      )}
      <section class="stack">
        <h2>Method</h2>
        {hasFindings && (
          <p>
            In a test, the owner is asked to use each part in turn. A button or key is dead if it
            sends nothing when they press it, and stuck if it stays down for three seconds. In a
            hands-off watch, nobody touches the device. A part acts by itself if it then sends input
            on three separate occasions, and is stuck if it stays down for half a minute.
          </p>
        )}
        {shapes.includes("wheel") && <WearMethod />}
        {(shapes.includes("button") || shapes.includes("keys")) && <ChatterMethod />}
        {shapes.includes("connection") && <ConnectionMethod />}
        {device.kind === "controller" && <StickMethod />}
      </section>
    </main>
  );
}
