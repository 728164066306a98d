import type { VNode } from "preact";
import type { Alert, Device, Exhibit, Note, Trend } from "../api/types";
import { outcomeText } from "../device/notes_panel";
import { modelsOf, serialsOf, wheelOf } from "../devices";
import { count, day, fixed, label, plural, today } from "../format";
import { WearMethod } from "../pages/wear_method";
import { statusOf } from "../parts/alert_row";
import { HealthSummary } from "../parts/health";
import { Facts, Table } from "../parts/page";
import { Strokes, strokesKey } from "../parts/strokes";
import { markNames, TrendChart } from "../trend/trend_chart";
import { MarkList, TrendTotals } from "../trend/trend_panel";
import { outlookText } from "../trend/words";

export interface ReportData {
  device: Device;
  trend: Trend;
  exhibits: Exhibit[];
  alerts: Alert[];
  notes: Note[];
  isDemo: boolean;
}

function Findings({ device }: { device: Device }): VNode {
  const wheel = wheelOf(device);
  const facts: [string, string | null | undefined][] = [
    ["Product", device.product],
    ["Maker", device.maker],
    ["Model", modelsOf(device)],
    ["Serial number", serialsOf(device)],
    ["Purchased", device.purchased_on && day(device.purchased_on)],
    ["Warranty until", device.warranty_ends_on && day(device.warranty_ends_on)],
    ["Watched", `${day(device.first_seen)} to ${day(device.last_seen)}`],
  ];
  return (
    <div class="pair">
      <section class="stack">
        <h2>Device</h2>
        <Facts items={facts.filter(([, value]) => value)} />
      </section>
      {wheel && (
        <section class="stack">
          <h2>Finding</h2>
          <HealthSummary health={wheel} />
          <p>
            {plural(wheel.faults, "glitch", "glitches")} in {count(wheel.uses)} notches
            {wheel.recent_rate !== null && `; lately ${fixed(wheel.recent_rate, 1)} per 1,000`}. A
            healthy wheel stays under 3 per 1,000.
          </p>
        </section>
      )}
    </div>
  );
}

function History({ alerts, notes }: Pick<ReportData, "alerts" | "notes">): VNode | null {
  // Free notes are the owner's own, and stay out of a document for the maker.
  const entries = [
    ...alerts.map((alert) => ({
      at: alert.raised_at,
      what: `Alert: ${alert.state}`,
      more: statusOf(alert),
    })),
    ...notes
      .filter((note) => note.outcome)
      .map((note) => ({ at: note.at, what: markNames[note.kind], more: outcomeText(note) })),
  ].sort((a, b) => a.at.localeCompare(b.at));
  return entries.length === 0 ? null : (
    <section class="stack">
      <h2>Alerts and repairs</h2>
      <Table
        head={["Date", "Event", "Outcome"]}
        rows={entries.map(({ at, what, more }) => [day(at), label(what), more])}
      />
    </section>
  );
}

export function Report({ device, trend, exhibits, alerts, notes, isDemo }: ReportData): VNode {
  return (
    <main class="report">
      {isDemo && <p class="notice">Simulated data from Detent's demo. This is no real device.</p>}
      <div>
        <h1>Scroll wheel report: {device.name}</h1>
        <p class="quiet">
          Made by Detent on {day(today())}, from measurements during ordinary use.
        </p>
      </div>
      <Findings device={device} />
      <section class="stack">
        <h2>Trend</h2>
        <p>{outlookText(trend.outlook)}</p>
        <TrendTotals trend={trend} />
        <TrendChart trend={trend} width={900} />
        <MarkList trend={trend} />
      </section>
      <History alerts={alerts} notes={notes} />
      <section class="stack">
        <h2>Worst strokes</h2>
        <p>{exhibits.length > 0 ? strokesKey : "No glitch has been recorded."}</p>
        <Strokes exhibits={exhibits} />
      </section>
      <section class="stack">
        <h2>Method</h2>
        <WearMethod />
      </section>
    </main>
  );
}
