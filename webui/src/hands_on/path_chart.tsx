import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { useWidth } from "../components/use_width";
import { type MotionSeries, placeOf } from "./motion";
import type { ChartMark, Span } from "./time_chart";
import { colourOf, useThemeName } from "./use_colours";

const margin = 8;

/** The middle of these values, and how far apart they lie. */
function extentOf(values: Float64Array): [middle: number, size: number] {
  let [least, most] = [Infinity, -Infinity];
  for (let i = 0; i < values.length; i++) {
    least = Math.min(least, values[i] as number);
    most = Math.max(most, values[i] as number);
  }
  return [(least + most) / 2, most - least];
}

function draw(canvas: HTMLCanvasElement, { series, span, marks }: Props): void {
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  const { seconds, places } = series;
  const first = Math.max(0, placeOf(span[0], seconds) - 1);
  const last = Math.min(seconds.length - 1, placeOf(span[1], seconds));
  const [middleX, wide] = extentOf(places[0].subarray(first, last + 1));
  const [middleY, high] = extentOf(places[1].subarray(first, last + 1));
  const scale = (canvas.width - 2 * margin * devicePixelRatio) / Math.max(1, wide, high);
  const xAt = (i: number) => ((places[0][i] as number) - middleX) * scale + canvas.width / 2;
  const yAt = (i: number) => ((places[1][i] as number) - middleY) * scale + canvas.width / 2;

  // Most of a fast mouse's reports fall on the pixel of the one before, and are left out.
  function trace(from: number, to: number): void {
    let [x, y] = [xAt(from), yAt(from)];
    pen.beginPath();
    pen.moveTo(x, y);
    for (let i = from + 1; i <= to; i++) {
      if (i < to && Math.abs(xAt(i) - x) + Math.abs(yAt(i) - y) < 3) continue;
      x = xAt(i);
      y = yAt(i);
      pen.lineTo(x, y);
    }
    pen.stroke();
  }
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.strokeStyle = colourOf("--accent");
  pen.lineWidth = 1; // which browsers draw far faster than any wider line
  trace(first, last);

  pen.lineWidth = 3 * devicePixelRatio;
  for (const mark of marks) {
    if (!("span" in mark) || mark.span[1] < span[0] || mark.span[0] > span[1]) continue;
    const from = Math.max(first, placeOf(mark.span[0], seconds) - 1);
    pen.strokeStyle = colourOf(mark.colour);
    pen.fillStyle = pen.strokeStyle;
    trace(from, Math.min(last, placeOf(mark.span[1], seconds)));
    pen.beginPath();
    pen.arc(xAt(from), yAt(from), 4 * devicePixelRatio, 0, 2 * Math.PI);
    pen.fill();
  }
}

interface Props {
  series: MotionSeries;
  span: Span;
  marks: ChartMark[];
}

/** The way that the mouse went during the span, seen from above. */
export function PathChart(props: Props): VNode {
  const [canvas, width] = useWidth<HTMLCanvasElement>();
  const theme = useThemeName();
  useLayoutEffect(() => {
    if (canvas.current && width > 0) draw(canvas.current, props);
  }, [props.series, ...props.span, width, theme]);
  const pixels = Math.max(1, Math.round(width * devicePixelRatio));
  return (
    <canvas
      class="path"
      ref={canvas}
      role="img"
      aria-label="The path of the mouse"
      width={pixels}
      height={pixels}
    />
  );
}
