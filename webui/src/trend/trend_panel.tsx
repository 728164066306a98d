import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useApi } from "../api/hooks";
import type { Device, Range, Trend, TrendPoint } from "../api/types";
import { count, plural, toDate } from "../format";
import { Choice } from "../parts/choice";
import { Empty, Facts, Panel, Refused, Table } from "../parts/page";
import { useWidth } from "../parts/use_width";
import { Timeline } from "./scale";
import { markSigns, TrendChart } from "./trend_chart";
import { markText, outlookText, rateText } from "./words";

const ranges = [
  ["day", "Day"],
  ["week", "Week"],
  ["month", "Month"],
  ["year", "Year"],
  ["all", "All time"],
] as const;

function firstRange(device: Device): Range {
  const ageDays = (Date.now() - toDate(device.first_seen).getTime()) / 86_400_000;
  return ageDays < 1 ? "day" : ageDays < 90 ? "month" : "year";
}

function readout(trend: Trend, point?: TrendPoint): string {
  if (!point) return "Point at the chart for one period's figures. Gaps are periods without use.";
  const use = `${plural(point.faults, "glitch", "glitches")} in ${plural(point.uses, "notch", "notches")}`;
  const verdict = point.pool
    ? `score ${point.score}, rate ${rateText(point.pool)}`
    : "too few for a score";
  return `${new Timeline(trend).nameOf(point)}: ${use}; ${verdict}`;
}

export function TrendTotals({ trend }: { trend: Trend }): VNode {
  return (
    <Facts
      figures
      items={[
        ["Notches", count(trend.total.uses)],
        ["Glitches", count(trend.total.faults)],
        ["Per 1,000, scrolling up", rateText(trend.up)],
        ["Per 1,000, scrolling down", rateText(trend.down)],
      ]}
    />
  );
}

export function MarkList({ trend, isLinked }: { trend: Trend; isLinked?: boolean }): VNode {
  return (
    <ul class="marks">
      {trend.marks
        .toSorted((a, b) => a.at.localeCompare(b.at))
        .map((mark) => (
          <li class={mark.kind}>
            <b aria-hidden="true">{markSigns[mark.kind]}</b>
            {mark.kind === "test" && isLinked ? (
              <a href={`#/results/${mark.id}`}>{markText(mark)}</a>
            ) : (
              markText(mark)
            )}
          </li>
        ))}
    </ul>
  );
}

function TrendTable({ trend }: { trend: Trend }): VNode {
  const [isOpen, setOpen] = useState(false);
  const timeline = new Timeline(trend);
  const row = (point: TrendPoint) => [
    timeline.nameOf(point),
    point.score ?? "–",
    point.pool ? rateText(point.pool) : "–",
    count(point.faults),
    count(point.uses_up),
    count(point.uses - point.uses_up),
  ];
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Show as a table</summary>
      {isOpen && (
        <Table
          head={["Period", "Score", "Per 1,000", "Glitches", "Up", "Down"]}
          rows={trend.points.toReversed().map(row)}
        />
      )}
    </details>
  );
}

function TrendView({ trend }: { trend: Trend }): VNode {
  const [box, width] = useWidth<HTMLDivElement>();
  const [picked, setPicked] = useState<TrendPoint>();
  return (
    <div class="stack" ref={box}>
      <TrendTotals trend={trend} />
      {width > 0 && <TrendChart trend={trend} width={width} picked={picked} onPick={setPicked} />}
      <p class="quiet">{readout(trend, picked)}</p>
      {trend.marks.length > 0 && <MarkList trend={trend} isLinked />}
      <TrendTable trend={trend} />
    </div>
  );
}

export function TrendPanel({ device }: { device: Device }): VNode {
  const [range, setRange] = useState(firstRange(device));
  const { data: trend, error } = useApi<Trend>(`/devices/${device.id}/trend?range=${range}`, 5000);
  return (
    <Panel
      title="Trend"
      lead={trend && outlookText(trend.outlook)}
      actions={<Choice name="Period" options={ranges} value={range} onChange={setRange} />}
    >
      <Refused error={error?.message} />
      {trend &&
        (trend.points.length + trend.marks.length > 0 ? (
          <TrendView trend={trend} />
        ) : (
          <Empty>
            This wheel was not turned in this period. Scroll as usual, and the trend fills in.
          </Empty>
        ))}
    </Panel>
  );
}
