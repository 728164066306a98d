import type { VNode } from "preact";
import type { Events, Part } from "../api/types";
import { fixed, label, moment, plural } from "../format";
import { faultOf, wordsFor } from "../parts";

const width = 240;
const middle = 34;

type Place = (ms: number) => number;

function describeStroke(events: Events, kind?: string | null): string {
  const first = events.findIndex((event) => event.fault);
  const last = events.findLastIndex((event) => event.fault);
  const [before, start, end, after] = [first - 1, first, last, last + 1].map((i) => events[i]);
  if (!start || !end) return "";
  const ticks = plural(last - first + 1, "step");
  if (kind === "counts_twice" && before)
    return `Counted again after ${fixed(start.ms - before.ms, 0)} ms`;
  const gapBefore = before && before.value * start.value < 0 ? start.ms - before.ms : Infinity;
  const gapAfter = after && after.value * end.value < 0 ? after.ms - end.ms : Infinity;
  if (kind === "by_itself" || Math.min(gapBefore, gapAfter) === Infinity)
    return `${ticks} ${start.value > 0 ? "up" : "down"}, with no scrolling near it`;
  const timing =
    gapBefore <= gapAfter ? `${fixed(gapBefore, 0)} ms after` : `${fixed(gapAfter, 0)} ms before`;
  return start.value > 0 ? `${ticks} up, ${timing} one down` : `${ticks} down, ${timing} one up`;
}

function Stroke({ events, x }: { events: Events; x: Place }): VNode {
  return (
    <>
      <line class="axis" x1="0" x2={width} y1={middle} y2={middle} />
      {events.map(({ ms, value, fault }) => {
        const y = middle - Math.sign(value) * Math.min(28, 11 + Math.abs(value) / 20);
        return (
          <g class={fault ? "tick false" : "tick"}>
            <line x1={x(ms)} x2={x(ms)} y1={middle} y2={y} />
            {fault && <circle cx={x(ms)} cy={y} r="4" />}
          </g>
        );
      })}
    </>
  );
}

function describeClick(events: Events): string {
  const first = events.findIndex((event) => event.fault);
  const [pressed, opened, closed] = [first - 1, first, first + 1].map(
    (i) => events[i]?.ms ?? 0,
  ) as [number, number, number];
  if (events[first]?.value)
    return `A click of ${fixed(closed - opened, 0)} ms, with nothing near it`;
  return `Let go for ${fixed(closed - opened, 0)} ms, ${fixed(opened - pressed, 0)} ms into a press`;
}

function Click({ events, x }: { events: Events; x: Place }): VNode {
  const [high, low] = [14, 52];
  const steps = events.map(({ ms, value }) => `H${x(ms)}V${value ? high : low}`).join("");
  const [from, to] = events.find((event) => event.fault)?.value ? [low, high] : [high, low];
  const [opened, closed] = events.filter((event) => event.fault).map(({ ms }) => x(ms));
  return (
    <>
      <path class="tick" fill="none" d={`M0 ${low}${steps}H${width}`} />
      {opened !== undefined && closed !== undefined && (
        <g class="tick false">
          <path fill="none" d={`M${opened} ${from}V${to}H${closed}V${from}`} />
          <circle cx={(opened + closed) / 2} cy={low + 9} r="4" />
        </g>
      )}
    </>
  );
}

function describeInterruption([began, ended]: Events): string {
  const ms = ended?.ms ?? 0;
  return began?.value ? `Frozen for ${fixed(ms, 0)} ms` : `Gone for ${fixed(ms / 1000, 1)} s`;
}

function Interruption(): VNode {
  return (
    <>
      <path class="tick" d={`M0 ${middle}H80M160 ${middle}H${width}`} />
      <g class="tick false">
        <path d={`M80 ${middle}H160`} stroke-dasharray="2 8" />
      </g>
    </>
  );
}

interface Way {
  Drawing: (props: { events: Events; x: Place }) => VNode;
  describe: (events: Events, kind?: string | null) => string;
  key: string;
}

const clicks: Way = {
  Drawing: Click,
  describe: describeClick,
  key: "The line is high while the button is down. Red marks a change that you did not make.",
};

const waysOfShapes: Record<string, Way> = {
  wheel: {
    Drawing: Stroke,
    describe: describeStroke,
    key: "Each line is one step of the wheel, up or down, from left to right. A red dot marks a step that you did not make.",
  },
  connection: {
    Drawing: Interruption,
    describe: describeInterruption,
    key: "Each is a time that the device stopped answering, and came back by itself.",
  },
};

function wayFor(part: Part): Way {
  return waysOfShapes[wordsFor(part).shape] ?? clicks;
}

export function exhibitsKey(part: Part): string {
  return wayFor(part).key;
}

/** Faults with the events around them. Those from a recording have no date. */
export function Exhibits({
  part,
  exhibits,
}: {
  part: Part;
  exhibits: { at?: string; fault?: string | null; events: Events }[];
}): VNode {
  const { Drawing, describe } = wayFor(part);
  return (
    <div class="strokes">
      {exhibits.map(({ at, fault, events }) => {
        const span = Math.max(1, events.at(-1)?.ms ?? 0);
        const noun = faultOf(part, fault)?.noun?.[0];
        return (
          <figure class="stroke">
            <svg viewBox={`0 0 ${width} ${2 * middle}`} aria-hidden="true">
              <Drawing events={events} x={(ms) => 10 + ((width - 20) * ms) / span} />
            </svg>
            <figcaption>
              <strong>{describe(events, fault)}</strong>
              <span class="quiet">
                {[noun && label(noun), at && moment(at), `${fixed(span / 1000, 1)}\u00a0s`]
                  .filter(Boolean)
                  .join(" · ")}
              </span>
            </figcaption>
          </figure>
        );
      })}
    </div>
  );
}
