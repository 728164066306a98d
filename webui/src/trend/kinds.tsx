import type { VNode } from "preact";
import type { Part, Trend } from "../api/types";
import { count, label } from "../format";
import { faultOf, wordsFor } from "../parts";
import { timelineOf } from "./trend_chart";

const height = 24;

/** Each kind of fault that everyday use showed in a trend's period, with when it came. */
export function FaultKinds({ trend, part }: { trend: Trend; part: Part }): VNode | null {
  const totals = new Map<string, number>();
  for (const [kind, faults] of trend.points.flatMap(({ kinds }) => Object.entries(kinds ?? {})))
    totals.set(kind, (totals.get(kind) ?? 0) + faults);
  if (totals.size === 0) return null;
  const timeline = timelineOf(trend);

  function bars(kind: string): string {
    const most = Math.max(1, ...trend.points.map(({ kinds }) => kinds?.[kind] ?? 0));
    return trend.points
      .filter(({ kinds }) => kinds?.[kind])
      .map(({ start, kinds }) => {
        const tall = Math.max(2, (height * (kinds?.[kind] ?? 0)) / most).toFixed(1);
        return `M${timeline.slotOf(start) + 0.1} ${height}v-${tall}h0.8V${height}z`;
      })
      .join("");
  }

  return (
    <ul class="kinds" aria-label="Kinds of fault">
      {[...totals]
        .toSorted((a, b) => b[1] - a[1])
        .map(([kind, total]) => (
          <li key={kind}>
            <span>
              {label((faultOf(part, kind)?.noun ?? wordsFor(part).fault)[1] ?? kind)}:{" "}
              <strong>{count(total)}</strong>
            </span>
            <svg
              viewBox={`0 0 ${timeline.slots} ${height}`}
              preserveAspectRatio="none"
              aria-hidden="true"
            >
              <path d={bars(kind)} />
            </svg>
          </li>
        ))}
    </ul>
  );
}
