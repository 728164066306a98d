import type { VNode } from "preact";
import type { Exhibit } from "../api/types";
import { fixed, moment, plural } from "../format";

const width = 240;
const middle = 34;

function describe({ events }: Exhibit): string {
  const first = events.findIndex((event) => event.fault);
  const last = events.findLastIndex((event) => event.fault);
  const [before, start, end, after] = [first - 1, first, last, last + 1].map((i) => events[i]);
  if (!start || !end) return "";
  const ticks = plural(last - first + 1, "tick");
  const gapBefore = before && before.value * start.value < 0 ? start.ms - before.ms : Infinity;
  const gapAfter = after && after.value * end.value < 0 ? after.ms - end.ms : Infinity;
  const timing =
    gapBefore <= gapAfter ? `${fixed(gapBefore, 0)} ms after` : `${fixed(gapAfter, 0)} ms before`;
  return start.value > 0 ? `${ticks} up, ${timing} one down` : `${ticks} down, ${timing} one up`;
}

function Stroke({ exhibit }: { exhibit: Exhibit }): VNode {
  const span = Math.max(1, exhibit.events.at(-1)?.ms ?? 0);
  return (
    <figure class="stroke">
      <svg viewBox={`0 0 ${width} ${2 * middle}`} aria-hidden="true">
        <line class="axis" x1="0" x2={width} y1={middle} y2={middle} />
        {exhibit.events.map(({ ms, value, fault }) => {
          const x = 10 + ((width - 20) * ms) / span;
          const y = middle - Math.sign(value) * Math.min(28, 11 + Math.abs(value) / 20);
          return (
            <g class={fault ? "tick false" : "tick"}>
              <line x1={x} x2={x} y1={middle} y2={y} />
              {fault && <circle cx={x} cy={y} r="4" />}
            </g>
          );
        })}
      </svg>
      <figcaption>
        <strong>{describe(exhibit)}</strong>
        <span class="quiet">
          {moment(exhibit.at)} · {fixed(span / 1000, 1)} s
        </span>
      </figcaption>
    </figure>
  );
}

export const strokesKey =
  "Each line is one report from the wheel, up or down, in time order. Those with a red head went against your finger.";

export function Strokes({ exhibits }: { exhibits: Exhibit[] }): VNode {
  return (
    <div class="strokes">
      {exhibits.map((exhibit) => (
        <Stroke exhibit={exhibit} />
      ))}
    </div>
  );
}
