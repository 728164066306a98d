import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import { useWidth } from "../components/use_width";
import { colourOf, useThemeName } from "./use_colours";

/** From and to, in seconds. */
export type Span = [number, number];

/** A stretch of time to point out, or one value. */
export type ChartMark = { colour: string; text?: string } & (
  | { span: Span }
  | { at: number; value: number }
);

interface Props {
  name: string;
  /** Seconds, and then the values of each line. They may grow between renders. */
  data: uPlot.AlignedData;
  /** Of each line. */
  colours: string[];
  span: Span;
  marks: ChartMark[];
  height: number;
  isLogarithmic?: boolean;
  /** Values further from zero run off the chart, so that they do not flatten the rest. */
  limit?: number;
  onZoom?: (span?: Span) => void;
}

/** Returns the pixel above which the mark's text belongs. */
function drawMark(plot: uPlot, mark: ChartMark): number {
  const { ctx, bbox } = plot;
  const xOf = (seconds: number) => plot.valToPos(seconds, "x", true);
  ctx.fillStyle = colourOf(mark.colour);
  if ("at" in mark) {
    ctx.beginPath();
    ctx.arc(xOf(mark.at), plot.valToPos(mark.value, "y", true), 5 * uPlot.pxRatio, 0, 2 * Math.PI);
    ctx.fill();
    return xOf(mark.at);
  }
  const left = Math.max(bbox.left, xOf(mark.span[0]));
  const right = Math.min(bbox.left + bbox.width, xOf(mark.span[1]));
  const width = Math.max(3 * uPlot.pxRatio, right - left);
  ctx.globalAlpha = 0.3;
  ctx.fillRect((left + right - width) / 2, bbox.top, width, bbox.height);
  ctx.globalAlpha = 1;
  return (left + right) / 2;
}

function drawMarks(plot: uPlot, { marks, span: [from, to] }: Props): void {
  const { ctx, bbox } = plot;
  ctx.save();
  ctx.font = `600 ${12 * uPlot.pxRatio}px system-ui, sans-serif`;
  ctx.textAlign = "left";
  ctx.textBaseline = "bottom";
  const written: Span[] = [];
  for (const mark of marks) {
    const [begin, end] = "at" in mark ? [mark.at, mark.at] : mark.span;
    if (end < from || begin > to) continue;
    const middle = drawMark(plot, mark);
    if (!mark.text) continue;
    const { width } = ctx.measureText(`${mark.text} `);
    const left = Math.min(middle - width / 2, bbox.left + bbox.width - width);
    if (written.some(([start, stop]) => left < stop && left + width > start)) continue;
    ctx.fillText(mark.text, left, bbox.top - 3 * uPlot.pxRatio);
    written.push([left, left + width]);
  }
  ctx.restore();
}

function create(box: HTMLElement, width: number, latest: { current: Props }): uPlot {
  const { height, colours, isLogarithmic } = latest.current;
  const axis = {
    stroke: () => colourOf("--quiet"),
    grid: { stroke: () => colourOf("--border"), width: 1 },
    ticks: { show: false },
  };
  function limitedRange(_: uPlot, least: number, most: number): uPlot.Range.MinMax {
    const { limit = Infinity } = latest.current;
    const limited = (value: number) => Math.min(limit, Math.max(-limit, value));
    return uPlot.rangeNum(limited(least), limited(most), 0.1, true);
  }
  function zoom(plot: uPlot): void {
    const { left, width: selected } = plot.select;
    if (selected > 2)
      latest.current.onZoom?.([plot.posToVal(left, "x"), plot.posToVal(left + selected, "x")]);
    plot.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
  }
  return new uPlot(
    {
      width,
      height,
      padding: [20, 16, 0, 0],
      legend: { show: false },
      cursor: { points: { show: false }, y: false, drag: { setScale: false } },
      scales: {
        x: { time: false, range: () => latest.current.span },
        y: isLogarithmic ? { distr: 3 } : { range: limitedRange },
      },
      axes: [
        { ...axis, size: 26 },
        { ...axis, size: 56, space: 24, grid: { show: false } },
      ],
      series: [{}, ...colours.map((colour) => ({ stroke: () => colourOf(colour), width: 1 }))],
      hooks: { draw: [(plot) => drawMarks(plot, latest.current)], setSelect: [zoom] },
    },
    latest.current.data,
    box,
  );
}

/** Lines over time. Whoever shows it keeps the span, so that several charts can share one. */
export function TimeChart(props: Props): VNode {
  const { name, data, span, marks, height, onZoom } = props;
  const latest = useRef(props);
  latest.current = props;
  const [box, width] = useWidth<HTMLDivElement>();
  const theme = useThemeName();
  const plot = useRef<uPlot>();
  useLayoutEffect(() => {
    if (!box.current || width === 0) return;
    const made = create(box.current, width, latest);
    plot.current = made;
    return () => made.destroy();
  }, [width, height, theme]);
  useLayoutEffect(
    () => plot.current?.setData(data),
    [data[1], data[0].length, ...span, marks.length],
  );
  return (
    <div
      class="plot"
      style={{ height }}
      ref={box}
      role="img"
      aria-label={name}
      onDblClick={() => onZoom?.()}
    />
  );
}
