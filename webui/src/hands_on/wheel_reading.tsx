import type { VNode } from "preact";
import type { WheelReading } from "../api/types";
import { ScoreRing, StateBadge } from "../components/health";
import { Icon } from "../components/icon";
import { Facts } from "../components/page";
import { useWidth } from "../components/use_width";
import { count, fixed, label } from "../format";

interface Readout {
  warning: WheelReading["warnings"][number];
  name: string;
  value: (wheel: WheelReading) => string | false | null;
  help: string;
}

const number = (value: number) => count(Math.round(value * 10) / 10);

const readouts: Readout[] = [
  {
    warning: "reversals",
    name: "Reverse spikes",
    value: (w) =>
      `${w.reverse_spikes} · runs ${w.reversed_runs} · first or last steps ${w.reversed_edges}`,
    help: "Healthy is none. A few point to dust or contact bounce, and many to a broken contact in the wheel's sensor.",
  },
  {
    warning: "rate",
    name: "Events per second",
    value: (w) => `Peak ${w.peak_rate} · average ${number(w.average_rate)} · dropouts ${w.dropped}`,
    help: "Healthy follows your finger smoothly. A collapse or swing within one turn points to lost steps.",
  },
  {
    warning: "deltas",
    name: "Deltas",
    value: ({ deltas: d, notches, notches_up: up }) =>
      `Last ${number(d.last)} · largest ${number(d.largest)} · smallest ${number(d.smallest)} · average ${number(d.average)} · ${up} up, ${notches - up} down`,
    help: "Healthy deltas share the sign of your scrolling, up being positive. Repeated peaks against it point to an oxidised contact.",
  },
  {
    warning: "delta_mode",
    name: "Delta mode",
    value: (w) => w.delta_mode && label(w.delta_mode),
    help: "Healthy stays the same. A change during the test points to a zoom or accessibility setting.",
  },
  {
    warning: "scroll_x",
    name: "Scroll X",
    value: (w) => number(w.scroll_x),
    help: "Healthy stays at zero. If it grows, suspect tilt noise or a touchpad.",
  },
  {
    warning: "scroll_y",
    name: "Scroll Y",
    value: (w) => number(w.scroll_y),
    help: "Healthy moves steadily your way. If it stalls, steps up and down are cancelling each other.",
  },
  {
    warning: "stroke_consistency",
    name: "Stroke consistency",
    value: (w) => `${number(w.stroke_consistency)} · doubled ${w.doubled} · outsized ${w.outsized}`,
    help: "The share of flicks with no reversal, dropout or jump. Healthy is 70 or more; below that, the wheel skips or drags.",
  },
  {
    warning: "notch_coverage",
    name: "Notch coverage",
    value: (w) => `${number(w.notch_coverage)}%`,
    help: "A healthy notched wheel has 70% or more of its events at one size. Erratic sizes point to the detent spring or a blocked sensor.",
  },
  {
    warning: "miscount",
    name: "Counted notches",
    value: (w) => w.counted.length > 0 && `${w.counted.join(" and ")}, of 24`,
    help: "Healthy is within two of 24. Fewer means skipped notches, and more means doubled ones.",
  },
];

export function WheelTrace({ trace }: Pick<WheelReading, "trace">): VNode {
  const [box, width] = useWidth<HTMLDivElement>();
  const span = Math.max(10_000, trace.at(-1)?.ms ?? 0);
  const x = (ms: number) => 6 + ((width - 12) * ms) / span;
  const y = (notches: number) =>
    72 - Math.sign(notches) * Math.min(42, 26 * Math.sqrt(Math.abs(notches)));
  const rates = Array.from({ length: 201 }, (_, i) => {
    const ms = (span * i) / 200;
    return { ms, rate: trace.filter((tick) => tick.ms <= ms && tick.ms > ms - 1000).length };
  });
  const peak = Math.max(10, ...rates.map(({ rate }) => rate));
  const line = rates
    .filter(({ ms }) => ms <= (trace.at(-1)?.ms ?? 0))
    .map(({ ms, rate }) => `${x(ms)} ${216 - (60 * rate) / peak}`);
  return (
    <div ref={box}>
      <svg
        class="chart"
        viewBox={`0 0 ${width} 238`}
        height="238"
        role="img"
        aria-label="Steps and events per second over time"
      >
        <text class="title" y="13">
          Steps up and down. A red dot marks one that went the wrong way
        </text>
        <path class="axis" d={`M0 72H${width}M0 216H${width}`} />
        {trace.map(({ ms, notches, reversed }) => (
          <g class={reversed ? "tick false" : "tick"}>
            <path d={`M${x(ms)} 72V${y(notches)}`} />
            {reversed && <circle cx={x(ms)} cy={y(notches)} r="4" />}
          </g>
        ))}
        <text class="title" y="143">
          Events per second, 0 to {peak}
        </text>
        {line.length > 0 && <path class="line" d={`M${line.join("L")}`} />}
        <text x={width} y="233" text-anchor="end">
          {fixed(span / 1000, 0)} s
        </text>
      </svg>
    </div>
  );
}

export function WheelVerdict({
  wheel,
  hasAnswer,
}: {
  wheel: WheelReading;
  hasAnswer: boolean;
}): VNode {
  const isScreen = wheel.confidence === "low";
  const isUnclear = wheel.score === null && wheel.warnings.includes("unclear_turns");
  const hasDeadDirection = wheel.warnings.includes("dead_direction");
  return (
    <div class="summary">
      <ScoreRing score={wheel.score} state={isScreen ? "learning" : wheel.state} />
      <div>
        {isScreen ? (
          <span class="badge">
            {wheel.score === null
              ? isUnclear
                ? "No grade"
                : "Incomplete"
              : "A quick screen, not a verdict"}
          </span>
        ) : (
          <StateBadge state={wheel.state} />
        )}
        {!hasAnswer && <p class="advice">{wheel.advice}</p>}
        {isUnclear && <a href="#/tests/wheel?variant=guided">Take the guided test</a>}

        {hasDeadDirection && (
          <p>
            One direction is dead: the wheel scrolled the same way when you turned it up and down.
          </p>
        )}
        {wheel.natural_scrolling && (
          <p class="quiet">You seem to use natural scrolling, which is no fault.</p>
        )}
      </div>
    </div>
  );
}

function ScoreParts({ parts }: Pick<WheelReading, "parts">): VNode {
  return (
    <>
      <h3>Parts of the score</h3>
      <Facts
        figures
        items={[
          ["Direction, 30%", number(parts.direction)],
          ["Spike freedom, 25%", number(parts.spike_freedom)],
          ["Consistency, 25%", number(parts.consistency)],
          ["Anomalies, 10%", number(parts.anomalies)],
          ["Sample, 10%", number(parts.sample)],
        ]}
      />
    </>
  );
}

export function WheelReadouts({ wheel }: { wheel: WheelReading }): VNode {
  return (
    <>
      <dl class="readouts">
        {readouts.map(({ warning, name, value, help }) => {
          const isBad = wheel.warnings.includes(warning);
          return (
            value(wheel) && (
              <div key={name} class={isBad ? "worn" : "healthy"}>
                <dt>
                  <Icon name={isBad ? "worn" : "healthy"} />
                  {name}
                  {isBad && <span class="badge">Warning</span>}
                </dt>
                <dd>{value(wheel)}</dd>
                <dd class="quiet">{help}</dd>
              </div>
            )
          );
        })}
      </dl>
      {wheel.score !== null && <ScoreParts parts={wheel.parts} />}
    </>
  );
}
