import type { VNode } from "preact";
import { useWidth } from "../components/use_width";

interface Props {
  title: string;
  values: number[];
  /** The text under a bar, or nothing. */
  below: (index: number) => string | undefined;
  above?: (index: number) => string | undefined;
}

const top = 42;
const base = 150;

export function Bars({ title, values, below, above }: Props): VNode {
  const [box, measured] = useWidth<HTMLDivElement>();
  // A file that is being saved is never laid out.
  const width = measured || 900;
  const slot = width / values.length;
  const wide = Math.min(0.8 * slot, 64);
  const most = Math.max(...values, Number.MIN_VALUE);
  return (
    <div ref={box}>
      <svg class="chart" viewBox={`0 0 ${width} 172`} height="172" role="img" aria-label={title}>
        <text class="title" y="13">
          {title}
        </text>
        <line class="axis" x2={width} y1={base} y2={base} />
        {values.map((value, i) => {
          const height = value > 0 ? Math.max(2, ((base - top) * value) / most) : 0;
          return (
            <g transform={`translate(${slot * (i + 0.5)})`} text-anchor="middle">
              <rect
                class="bars"
                x={-wide / 2}
                width={wide}
                y={base - height}
                height={height}
                rx="2"
              />
              <text y={base - height - 6}>{slot > 28 && above?.(i)}</text>
              <text y={base + 17}>{below(i)}</text>
            </g>
          );
        })}
      </svg>
    </div>
  );
}
