import type { VNode } from "preact";
import type { Mark, NoteKind, Part, Trend, TrendPoint } from "../api/types";
import { compact, label } from "../format";
import { testNames } from "../hands_on/figures";
import { wordsFor } from "../parts";
import { roundUp, Timeline } from "./scale";
import { Zones } from "./zones";

const left = 34;
const health = { top: 44, bottom: 224 };
const use = { top: 262, bottom: 294 };
const height = 320;
// The scores at which early wear, worn and failing begin.
const [early, worn, failing] = [90, 70, 60];

export function markName(kind: Mark["kind"] | NoteKind, part: Part): string {
  const { cleaned, replaced, test, it } = wordsFor(part);
  return {
    alert: "Alert raised",
    escalation: "It got worse",
    cleaned,
    replaced,
    note: "Note",
    asked: `Detent asked you about ${it}`,
    confirmed: `You said that something is wrong with ${it}`,
    denied: "You said that it was you",
    test: test ? testNames[test] : "Test",
  }[kind];
}
export const markSigns: Record<Mark["kind"], string> = {
  alert: "!",
  escalation: "!",
  cleaned: "C",
  replaced: "R",
  note: "N",
  test: "T",
};

interface Props {
  trend: Trend;
  part: Part;
  width: number;
  picked?: TrendPoint;
  onPick?: (point?: TrendPoint) => void;
}

interface Layer {
  trend: Trend;
  timeline: Timeline;
  x: (position: number) => number;
  y: (score: number) => number;
}

/** A fan from the latest score to the first and last days on which it may reach "failing". */
function Forecast({ trend, timeline, x, y }: Layer): VNode | null {
  const latest = trend.points.findLast(({ score }) => score !== null);
  const days = trend.outlook.failing;
  if (!days || !latest?.score || latest.score <= failing) return null;
  const [from, score] = [timeline.slotOf(latest.start) + 0.5, latest.score];
  // Each edge of the fan stops where the chart does.
  const [soonest, last] = [days.earliest, days.latest].map((date) => {
    const end = Math.max(from + 1, timeline.positionOf(date));
    const shown = Math.min(end, timeline.slots);
    return `${x(shown)} ${y(score + ((failing - score) * (shown - from)) / (end - from))}`;
  });
  const corner =
    timeline.positionOf(days.earliest) < timeline.slots &&
    timeline.positionOf(days.latest) > timeline.slots;
  return (
    <g class="forecast">
      <path
        d={`M${x(from)} ${y(score)}L${soonest}${corner ? `H${x(timeline.slots)}` : ""}L${last}z`}
      />
      <text x={x(timeline.slots) - 6} y={y(score) - 8} text-anchor="end">
        Forecast
      </text>
    </g>
  );
}

function Absences({ timeline, x }: Layer): VNode {
  const runs = timeline.stretches();
  const edge = (point?: TrendPoint) => x(timeline.slotOf(point?.start ?? "") + 0.5);
  const gaps = runs.slice(1).map((run, i) => [edge(runs[i]?.at(-1)), edge(run[0])] as const);
  return (
    <g class="absence">
      {gaps.map(([from, to]) => (
        <>
          <rect x={from} width={to - from} y={health.top} height={health.bottom - health.top} />
          {to - from > 60 && (
            <text x={(from + to) / 2} y={(health.top + health.bottom) / 2} text-anchor="middle">
              Not used
            </text>
          )}
        </>
      ))}
    </g>
  );
}

function UseBars({ trend, timeline, x, part }: Layer & { part: Part }): VNode {
  const most = roundUp(Math.max(10, ...trend.points.map(({ uses }) => uses)));
  const wide = Math.min(0.72 * (x(1) - x(0)), 48);
  const bars = trend.points.map(({ start, uses }) => {
    const from = x(timeline.slotOf(start) + 0.5) - wide / 2;
    const tall = ((use.bottom - use.top) * uses) / most;
    return `M${from.toFixed(2)} ${use.bottom}v${(-tall).toFixed(1)}h${wide.toFixed(2)}V${use.bottom}z`;
  });
  return (
    <g>
      <text class="title" x="0" y={use.top - 12}>
        {label(wordsFor(part).use[1])} each {trend.step}
      </text>
      <text x={left - 6} y={use.top + 6} text-anchor="end">
        {compact(most)}
      </text>
      <path class="axis" d={`M${left} ${use.bottom}H${x(timeline.slots)}`} />
      <path class="bars" d={bars.join("")} />
    </g>
  );
}

function hasRoomAhead(trend: Trend): boolean {
  return trend.step !== "hour" && new Timeline(trend).slots > 7;
}

/** With room for the forecast. */
export function timelineOf(trend: Trend): Timeline {
  return new Timeline(trend, hasRoomAhead(trend) ? trend.outlook.failing?.latest : undefined);
}

/** Plain SVG, so that the printed report has the very same chart. */
export function TrendChart({ trend, part, width, picked, onPick }: Props): VNode {
  const timeline = timelineOf(trend);
  const scores = [...trend.points, ...trend.marks].map(({ score }) => score ?? 100);
  const floor = Math.min(50, 10 * Math.floor(Math.min(100, ...scores) / 10));
  const slotWidth = (width - left) / timeline.slots;
  const x = (position: number) => left + slotWidth * position;
  const y = (score: number) =>
    health.top + 6 + ((health.bottom - health.top - 6) * (100 - score)) / (100 - floor);
  const layer = { trend, timeline, x, y };
  const line = timeline.path(x, y);

  function pick(event: PointerEvent): void {
    const box = (event.currentTarget as SVGElement).getBoundingClientRect();
    const slot = Math.floor((event.clientX - box.left - left) / slotWidth);
    onPick?.(trend.points.find((point) => timeline.slotOf(point.start) === slot));
  }

  return (
    <svg
      class="chart"
      viewBox={`0 0 ${width} ${height}`}
      role="img"
      aria-label={`Health score and ${wordsFor(part).use[1]} over time`}
      onPointerMove={pick}
      onPointerLeave={() => onPick?.()}
    >
      <text class="title" x="0" y="12">
        Health score
      </text>
      <Zones
        left={left}
        right={width}
        edges={[health.top, ...[early, worn, failing, floor].map(y)]}
      />
      <Absences {...layer} />
      {[100, early, worn, failing].map((score) => (
        <text key={score} x={left - 6} y={y(score) + 4} text-anchor="end">
          {score}
        </text>
      ))}
      {picked && (
        <path
          class="cursor"
          d={`M${x(timeline.slotOf(picked.start) + 0.5)} ${health.top}V${use.bottom}`}
        />
      )}
      {hasRoomAhead(trend) && <Forecast {...layer} />}
      <path class="line" d={line} />
      {slotWidth > 12 && (
        <path class="line dots" d={line.replaceAll("h0", "").replace(/[ML]([^ML]+)/g, "M$1h0")} />
      )}
      <UseBars {...layer} part={part} />
      {timeline.labels(Math.floor(width / 85)).map(({ position, text }) => (
        <text
          key={position}
          x={Math.min(x(position), width - 30)}
          y={height - 8}
          text-anchor="middle"
        >
          {text}
        </text>
      ))}
      {trend.marks.map((mark) => (
        <g
          class={`mark ${mark.kind}`}
          transform={`translate(${Math.min(width - 9, x(timeline.positionOf(mark.at)))})`}
        >
          <path d={`M0 ${health.top}V${health.bottom}`} />
          <circle cy="31" r="9" />
          <text y="35" text-anchor="middle">
            {markSigns[mark.kind]}
          </text>
          {mark.score !== null && <circle cy={y(mark.score)} r="4" />}
        </g>
      ))}
    </svg>
  );
}
