import type { VNode } from "preact";
import { keysOf, type Layout } from "./key_layouts";

interface Props {
  chatters: ReadonlyMap<number, number>;
  /** Known only to the page that saw them. */
  pressed?: ReadonlySet<number>;
  layout?: Layout;
}

const unit = 44;

export function Keyboard({ chatters, pressed, layout }: Props): VNode {
  const keys = keysOf(layout);
  const right = Math.max(...keys.map(({ x, width }) => x + width));
  const bottom = Math.max(...keys.map(({ y }) => y + 1));
  return (
    <svg
      class="keyboard"
      viewBox={`0 0 ${right * unit} ${bottom * unit}`}
      role="img"
      aria-label="A keyboard, with the faulty keys marked"
    >
      {keys.map(({ label, name, code, x, y, width, height }) => {
        const faults = chatters.get(code);
        const sign = faults ? `×${faults}` : pressed?.has(code) && "✓";
        return (
          <g
            key={name}
            data-key={name}
            class={faults ? "failing" : sign ? "healthy" : ""}
            transform={`translate(${(x + width / 2) * unit} ${y * unit})`}
          >
            <rect
              x={2 - (width * unit) / 2}
              y="2"
              width={width * unit - 4}
              height={height * unit - 4}
              rx="6"
            />
            <text y={sign ? 19 : 26}>{label}</text>
            {sign && <text y="35">{sign}</text>}
          </g>
        );
      })}
    </svg>
  );
}
