import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useApi } from "../api/hooks";
import type { Device, Part, Range, Trend, TrendPoint } from "../api/types";
import { Choice } from "../components/choice";
import { Details, Empty, Facts, Panel, Refused, Table } from "../components/page";
import { useWidth } from "../components/use_width";
import { count, label, toDate } from "../format";
import { isWheel, rateName, tallyText, wordsFor } from "../parts";
import { FaultKinds } from "./kinds";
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

interface Shown {
  trend: Trend;
  part: Part;
}

function firstRange(device: Device): Range {
  const ageDays = (Date.now() - toDate(device.first_seen).getTime()) / 86_400_000;
  return ageDays < 1 ? "day" : ageDays < 90 ? "month" : "year";
}

function readout({ trend, part }: Shown, point?: TrendPoint): string {
  if (!point) return `Point at the chart to see one ${trend.step}'s figures.`;
  const own = `${new Timeline(trend).nameOf(point)}: ${tallyText(part, point, trend.kinds)}.`;
  if (!point.pool) return `${own} That is too little use for a score.`;
  return point.pool.uses === point.uses
    ? `${own} That makes a score of ${point.score}.`
    : `${own} That is too little to judge, so its score of ${point.score} also counts the use just before it: ${tallyText(part, point.pool, trend.kinds)} in all.`;
}

export function TrendTotals({ trend, part }: Shown): VNode {
  const { use, fault } = wordsFor(part, trend.kinds);
  const rates: [string, string][] = isWheel(part)
    ? [
        [`${rateName(part, trend.kinds)}, scrolling up`, rateText(trend.up)],
        [`${rateName(part, trend.kinds)}, scrolling down`, rateText(trend.down)],
      ]
    : [[rateName(part, trend.kinds), rateText(trend.total)]];
  return (
    <Facts
      figures
      items={[
        [label(use[1]), count(trend.total.uses)],
        [label(fault[1]), count(trend.total.faults)],
        ...rates,
      ]}
    />
  );
}

export function MarkList({ trend, part, isLinked }: Shown & { isLinked?: boolean }): VNode {
  return (
    <ul class="marks">
      {trend.marks
        .toSorted((a, b) => a.at.localeCompare(b.at))
        .map((mark) => (
          <li class={mark.kind}>
            <b aria-hidden="true">{markSigns[mark.kind]}</b>
            {mark.kind === "test" && isLinked ? (
              <a href={`#/results/${mark.id}`}>{markText(mark, part)}</a>
            ) : (
              markText(mark, part)
            )}
          </li>
        ))}
    </ul>
  );
}

function TrendTable({ trend, part }: Shown): VNode {
  const timeline = new Timeline(trend);
  const { use, fault } = wordsFor(part, trend.kinds);
  const row = (point: TrendPoint) => [
    timeline.nameOf(point),
    ...(isWheel(part) ? [point.uses_up, point.uses - point.uses_up] : [point.uses]).map(count),
    count(point.faults),
    point.score ?? "–",
    point.pool
      ? `${tallyText(part, point.pool, trend.kinds)}, or ${rateText(point.pool)} per ${count(1000)}`
      : "–",
  ];
  return (
    <>
      <p class="quiet">
        A score needs 500 {use[1]}. If one {trend.step} has fewer, Detent also counts those just
        before it. The numbers in brackets are the lowest and the highest rate that is likely.
      </p>
      <Table
        head={[
          "When",
          ...(isWheel(part) ? ["Notches up", "Notches down"] : [label(use[1])]),
          label(fault[1]),
          "Score",
          "The score is made from",
        ]}
        rows={trend.points.toReversed().map(row)}
      />
    </>
  );
}

function TrendView({ trend, part }: Shown): VNode {
  const [box, width] = useWidth<HTMLDivElement>();
  const [picked, setPicked] = useState<TrendPoint>();
  return (
    <div class="stack" ref={box}>
      {width > 0 && (
        <TrendChart trend={trend} part={part} width={width} picked={picked} onPick={setPicked} />
      )}
      <FaultKinds trend={trend} part={part} />
      <p class="quiet">{readout({ trend, part }, picked)}</p>

      {trend.marks.length > 0 && <MarkList trend={trend} part={part} isLinked />}
      <Details label="Show the figures">
        <TrendTotals trend={trend} part={part} />
        <TrendTable trend={trend} part={part} />
      </Details>
    </div>
  );
}

export function TrendPanel({ device, part }: { device: Device; part: Part }): VNode {
  const [range, setRange] = useState(firstRange(device));
  const { data: trend, error } = useApi<Trend>(
    `/devices/${device.id}/trend?range=${range}&part=${part}`,
    5000,
  );
  return (
    <Panel
      title="Trend"
      actions={<Choice name="Period" options={ranges} value={range} onChange={setRange} />}
    >
      {trend && <p>{outlookText(trend, part)}</p>}
      <Refused error={error?.message} />
      {trend &&
        (trend.points.length + trend.marks.length > 0 ? (
          <TrendView trend={trend} part={part} />
        ) : (
          <Empty>There was no use in this period. Work as usual, and the trend fills in.</Empty>
        ))}
    </Panel>
  );
}
