import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import type { Reading } from "../api/types";
import { useWidth } from "../components/use_width";

/** Seconds, and the interval that ended then in milliseconds. Both may grow between renders. */
export type Intervals = [number[], number[]];

/** A logarithmic scale has no place for zero. */
export function plottable(interval: number): number {
  return Math.max(0.01, interval);
}

export function intervalsFromPlot(plot: number[][]): Intervals {
  return [plot.map(([ms = 0]) => ms / 1000), plot.map(([, interval = 0]) => plottable(interval))];
}

/** Each is the time at which a freeze ended, in seconds, and its length. */
type Freezes = [number, number][];

function markFreezes(plot: uPlot, freezes: Freezes, colour: string): void {
  const { ctx } = plot;
  const { min = 0, max = 0 } = plot.scales.x ?? {};
  ctx.fillStyle = colour;
  for (const [at, ms] of freezes.filter(([end]) => end >= min && end <= max)) {
    ctx.beginPath();
    const [x, y] = [plot.valToPos(at, "x", true), plot.valToPos(ms, "y", true)];
    ctx.arc(x, y, 5 * devicePixelRatio, 0, 2 * Math.PI);
    ctx.fill();
  }
}

function create(box: HTMLElement, width: number, freezes: { current: Freezes }): uPlot {
  const colour = (name: string) => () => getComputedStyle(box).getPropertyValue(name);
  const axis = {
    stroke: colour("--quiet"),
    grid: { stroke: colour("--border"), width: 1 },
    ticks: { show: false },
  };
  return new uPlot(
    {
      width,
      height: 220,
      legend: { show: false },
      cursor: { points: { show: false }, y: false },
      scales: { x: { time: false }, y: { distr: 3 } },
      axes: [axis, { ...axis, size: 56, grid: { show: false } }],
      series: [{}, { stroke: colour("--accent"), width: 1 }],
      hooks: { draw: [(plot) => markFreezes(plot, freezes.current, colour("--failing")())] },
    },
    [[], []],
    box,
  );
}

/** The scale is logarithmic, so that the hand's pauses do not flatten the rest. */
export function IntervalPlot({ data, final }: { data: Intervals; final?: Reading }): VNode {
  const { freeze_ends_ms: ends = [], freeze_lengths_ms: lengths = [] } =
    final?.reading === "polling" ? final : {};
  const freezes = useRef<Freezes>([]);
  freezes.current = ends.map((ms, i) => [ms / 1000, lengths[i] ?? 0]);
  const [box, width] = useWidth<HTMLDivElement>();
  const plot = useRef<uPlot>();
  useEffect(() => {
    if (!box.current || width === 0) return;
    plot.current = create(box.current, width, freezes);
    return () => plot.current?.destroy();
  }, [box, width]);
  useEffect(() => plot.current?.setData(data), [data[0], data[0].length, width, ends.length]);

  function zoom(factor: number, shift = 0): void {
    const { min = 0, max = 1 } = plot.current?.scales.x ?? {};
    const [first = 0, last = 1] = [data[0][0], data[0].at(-1)];
    const span = Math.min((max - min) * factor, last - first);
    const from = Math.min(Math.max(first, (min + max - span) / 2 + shift * span), last - span);
    plot.current?.setScale("x", { min: from, max: from + span });
  }
  const buttons = [
    ["Zoom in", 0.4, 0],
    ["Zoom out", 2.5, 0],
    ["Earlier", 1, -0.5],
    ["Later", 1, 0.5],
  ] as const;
  return (
    <div>
      <div class="heading">
        <h3>
          Interval in ms, over seconds. {ends.length > 0 && "A red dot is a freeze. "}Drag to zoom
        </h3>
        <div class="row">
          {buttons.map(([name, factor, shift]) => (
            <button key={name} type="button" class="plain" onClick={() => zoom(factor, shift)}>
              {name}
            </button>
          ))}
        </div>
      </div>
      <div class="plot" ref={box} role="img" aria-label="Interval between reports over time" />
    </div>
  );
}
