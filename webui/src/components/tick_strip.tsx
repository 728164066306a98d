import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { useWidth } from "./use_width";

export interface StripTick {
  /** On the `performance.now()` clock. */
  at: number;
  notches: number;
  isFalse?: boolean;
}

export const stripSpanMs = 8000;
const height = 132;

function draw(canvas: HTMLCanvasElement, ticks: readonly StripTick[], now: number): void {
  const pen = canvas.getContext("2d");
  if (!pen) return;
  const style = getComputedStyle(canvas);
  const [usual, wrong] = ["--accent", "--failing"].map((name) => style.getPropertyValue(name));
  const width = canvas.width / devicePixelRatio;
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, (devicePixelRatio * height) / 2);
  pen.clearRect(0, -height / 2, width, height);
  for (const { at, notches, isFalse } of ticks) {
    const x = (width - 8) * (1 - (now - at) / stripSpanMs);
    const y = -Math.sign(notches) * Math.min(56, 34 * Math.sqrt(Math.abs(notches)));
    pen.fillStyle = (isFalse ? wrong : usual) ?? "";
    pen.fillRect(x - 1, 0, 2, y);
    if (!isFalse) continue;
    pen.beginPath();
    pen.arc(x, y, 4.5, 0, 2 * Math.PI);
    pen.fill();
  }
}

/** The last seconds of ticks, drifting left. It stops drawing once they have all left. */
export function TickStrip({ ticks }: { ticks: readonly StripTick[] }): VNode {
  const [canvas, width] = useWidth<HTMLCanvasElement>();
  useEffect(() => {
    let frame = 0;
    const animate = () => {
      const now = performance.now();
      if (canvas.current) draw(canvas.current, ticks, now);
      if (now - (ticks.at(-1)?.at ?? -Infinity) < stripSpanMs + 200)
        frame = requestAnimationFrame(animate);
    };
    animate();
    return () => cancelAnimationFrame(frame);
  }, [canvas, ticks, width]);
  return (
    <div class="strip">
      <canvas
        ref={canvas}
        role="img"
        aria-label="Your scrolling in the last eight seconds"
        width={Math.round(width * devicePixelRatio)}
        height={Math.round(height * devicePixelRatio)}
      />
      <span aria-hidden="true">Up</span>
      <span aria-hidden="true">Down</span>
    </div>
  );
}
