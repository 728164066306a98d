import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { PollingReading } from "../api/types";
import { fixed, plural } from "../format";
import { metresASecond } from "./figures";
import type { Intervals } from "./intervals";
import { type Motion, type MotionSeries, seriesOf } from "./motion";
import { PathChart } from "./path_chart";
import { type ChartMark, type Span, TimeChart } from "./time_chart";

const shortestSpan = 0.01;
const mishapsListed = 12;

/** A stretch in which the mouse did not follow the hand. */
interface Mishap {
  text: string;
  colour: string;
  span: Span;
  /** Of one that lasts. */
  ms?: number;
}

function mishapsIn(motion?: Motion, polling?: PollingReading): Mishap[] {
  const slips = (motion?.slips ?? []).map(({ kind, begin_ms, end_ms }): Mishap => {
    const span: Span = [begin_ms / 1000, end_ms / 1000];
    return kind === "jump"
      ? { text: "Jumped", colour: "--worn", span }
      : { text: "Lost track", colour: "--failing", span, ms: end_ms - begin_ms };
  });
  const freezes = (polling?.freeze_ends_ms ?? []).map((end, i): Mishap => {
    const ms = polling?.freeze_lengths_ms?.[i] ?? 0;
    return { text: "Froze", colour: "--noisy", span: [(end - ms) / 1000, end / 1000], ms };
  });
  return [...slips, ...freezes].sort((a, b) => a.span[0] - b.span[0]);
}

function wholeSpan(seconds: ArrayLike<number>): Span {
  return [0, Math.max(shortestSpan, seconds[seconds.length - 1] ?? 0)];
}

/** The nearest span to the wanted one that lies within the whole. */
function within([start, end]: Span, [from, to]: Span): Span {
  const length = Math.min(Math.max(to - from, shortestSpan), end - start);
  const first = Math.min(Math.max(start, (from + to - length) / 2), end - length);
  return [first, first + length];
}

function ZoomButtons({ span, onZoom }: { span: Span; onZoom: (span?: Span) => void }): VNode {
  const [from, to] = span;
  const length = to - from;
  const buttons: [string, Span?][] = [
    ["Zoom in", [from + 0.3 * length, to - 0.3 * length]],
    ["Zoom out", [from - 0.75 * length, to + 0.75 * length]],
    ["Earlier", [from - length / 2, to - length / 2]],
    ["Later", [from + length / 2, to + length / 2]],
    ["Show all"],
  ];
  return (
    <div class="row">
      {buttons.map(([name, next]) => (
        <button key={name} type="button" class="plain" onClick={() => onZoom(next)}>
          {name}
        </button>
      ))}
    </div>
  );
}

function MishapButtons(props: { mishaps: Mishap[]; onZoom: (span: Span) => void }): VNode | null {
  const { mishaps, onZoom } = props;
  const others = mishaps.length - mishapsListed;
  return mishaps.length === 0 ? null : (
    <div class="row">
      {mishaps.slice(0, mishapsListed).map(({ text, span: [from, to], ms }) => (
        <button key={from} type="button" onClick={() => onZoom([from - 0.1, to + 0.1])}>
          {text} at {fixed(from, 2)} s{ms !== undefined && `, for ${fixed(ms, 0)} ms`}
        </button>
      ))}
      {others > 0 && <p class="quiet">The charts mark {plural(others, "other place")}.</p>}
    </div>
  );
}

function SpeedChart(props: {
  motion: Motion;
  series: MotionSeries;
  mishaps: Mishap[];
  cpi?: number;
  span: Span;
  onZoom?: (span?: Span) => void;
}): VNode {
  const { motion, series, mishaps, cpi, span, onZoom } = props;
  const speeds = useMemo(
    () => (cpi ? series.speeds.map((speed) => metresASecond(speed, cpi)) : series.speeds),
    [series, cpi],
  );
  const marks: ChartMark[] = [...mishaps];
  const top = speeds[motion.speed_ms.indexOf(motion.top_ms ?? Number.NaN)];
  if (top && motion.top_ms !== null)
    marks.push({ colour: "--healthy", text: "Top speed", at: motion.top_ms / 1000, value: top });
  return (
    <>
      <h4>Speed, in {cpi ? "metres a second" : "counts a millisecond"}</h4>
      <TimeChart
        name="Speed over time"
        data={[series.speedSeconds, speeds]}
        colours={["--accent"]}
        height={170}
        limit={top && 2 * top}
        {...{ span, marks, onZoom }}
      />
    </>
  );
}

/** The whole of a motion's speed and path, with nothing to press. */
export function MotionOverview({ motion, polling, cpi }: Props & { motion: Motion }): VNode {
  const mishaps = mishapsIn(motion, polling);
  const series = useMemo(() => seriesOf(motion), [motion]);
  const span = wholeSpan(series.seconds);
  return (
    <div class="motion">
      <div>
        <SpeedChart {...{ motion, series, mishaps, cpi, span }} />
      </div>
      <div>
        <h4>Path</h4>
        <PathChart series={series} span={span} marks={mishaps} />
      </div>
    </div>
  );
}

interface Props {
  /** Shown where there is no motion. */
  intervals?: Intervals;
  /** Of a test that has ended. */
  polling?: PollingReading;
  motion?: Motion;
  cpi?: number;
}

/** A device's reports over time. All the charts show the same span of it. */
export function ReportCharts({ intervals, polling, motion, cpi }: Props): VNode | null {
  const series = useMemo(() => motion && seriesOf(motion), [motion]);
  const [zoomed, setZoomed] = useState<Span>();
  const data: Intervals | [Float64Array, Float64Array] | undefined = series
    ? [series.seconds.subarray(1), series.intervals]
    : intervals;
  if (!data || data[0].length < 2) return null;
  const whole = wholeSpan(data[0]);
  const span = zoomed ? within(whole, zoomed) : whole;
  const mishaps = mishapsIn(motion, polling);
  // Only the first chart names them.
  const marks = series ? mishaps.map((one) => ({ ...one, text: undefined })) : mishaps;
  const digits = span[1] - span[0] < 1 ? 3 : 1;
  return (
    <div class="stack">
      <div class="heading">
        <div>
          <h3>
            From {fixed(span[0], digits)} to {fixed(span[1], digits)} seconds
          </h3>
          <p class="quiet">Drag across a chart to zoom in.</p>
        </div>
        <ZoomButtons span={span} onZoom={setZoomed} />
      </div>
      <MishapButtons mishaps={mishaps} onZoom={setZoomed} />
      <div class={series && "motion"}>
        <div>
          {motion && series && (
            <SpeedChart {...{ motion, series, mishaps, cpi, span }} onZoom={setZoomed} />
          )}
          {series && (
            <>
              <h4>
                Counts in each report, <span class="across">to the right</span> and{" "}
                <span class="along">downwards</span>
              </h4>
              <TimeChart
                name="Counts in each report over time"
                data={[series.seconds, ...series.counts]}
                colours={["--accent", "--healthy"]}
                limit={2 * series.mostCounts}
                height={170}
                span={span}
                marks={marks}
                onZoom={setZoomed}
              />
            </>
          )}
          <h4>Interval between reports, in milliseconds</h4>
          {/* The scale is logarithmic, so that the hand's pauses do not flatten the rest. */}
          <TimeChart
            name="Interval between reports over time"
            data={data}
            colours={["--accent"]}
            height={series ? 170 : 220}
            isLogarithmic
            span={span}
            marks={marks}
            onZoom={setZoomed}
          />
        </div>
        {series && (
          <div>
            <h4>Path in this time</h4>
            <PathChart series={series} span={span} marks={marks} />
          </div>
        )}
      </div>
    </div>
  );
}
