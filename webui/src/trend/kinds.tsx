import type { VNode } from "preact";
import type { Part, Trend } from "../api/types";
import { count, label } from "../format";
import { wordsFor } from "../parts";
import { timelineOf } from "./trend_chart";

const height = 24;

interface Props {
  trend: Trend;
  part: Part;
}

/** Each kind's total, the commonest first. */
function totalsOf(trend: Trend, field: "kinds" | "doubts"): [string, number][] {
  const totals = new Map<string, number>();
  for (const [kind, times] of trend.points.flatMap((point) => Object.entries(point[field] ?? {})))
    totals.set(kind, (totals.get(kind) ?? 0) + times);
  return [...totals].toSorted((a, b) => b[1] - a[1]);
}

function Bars({ trend, times }: { trend: Trend; times: number[] }): VNode {
  const timeline = timelineOf(trend);
  const most = Math.max(1, ...times);
  const wide = Math.min(0.8, 0.06 * timeline.slots);
  const bars = trend.points.map(({ start }, i) => {
    const tall = Math.max(2, (height * (times[i] ?? 0)) / most).toFixed(1);
    const from = timeline.slotOf(start) + (1 - wide) / 2;
    return times[i] ? `M${from} ${height}v-${tall}h${wide}V${height}z` : "";
  });
  return (
    <svg viewBox={`0 0 ${timeline.slots} ${height}`} preserveAspectRatio="none" aria-hidden="true">
      <path d={bars.join("")} />
    </svg>
  );
}

/** Each kind of fault that everyday use showed or hinted at in a trend's period, with when it came. */
export function FaultKinds({ trend, part }: Props): VNode | null {
  const faults = totalsOf(trend, "kinds");
  const doubts = totalsOf(trend, "doubts").filter(([kind]) => !trend.kinds?.includes(kind));
  if (faults.length + doubts.length === 0) return null;
  const rows = (totals: [string, number][], field: "kinds" | "doubts") =>
    totals.map(([kind, total]) => {
      const name = wordsFor(part, [kind]).fault[1];
      return (
        <li key={kind}>
          <span>
            {field === "doubts" ? `Possible ${name}` : label(name)}: <strong>{count(total)}</strong>
          </span>
          <Bars trend={trend} times={trend.points.map((point) => point[field]?.[kind] ?? 0)} />
        </li>
      );
    });
  return (
    <>
      <ul class="kinds" aria-label="Kinds of fault">
        {rows(faults, "kinds")}
        {rows(doubts, "doubts")}
      </ul>
      {doubts.length > 0 && (
        <p class="quiet">A hand could also make the possible ones, so they are not in the score.</p>
      )}
    </>
  );
}
