import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { useLive } from "../api/live";
import type { Device } from "../api/types";
import { Empty, Facts, Panel } from "../components/page";
import { type StripTick, stripSpanMs, TickStrip } from "../components/tick_strip";
import { count } from "../format";

type LiveTick = StripTick & { ms: number };

export function LivePanel({ device }: { device: Device }): VNode {
  const [ticks, setTicks] = useState<LiveTick[]>([]);
  const [totals, setTotals] = useState({ up: 0, down: 0, glitches: 0 });
  // The page's clock less the daemon's. The quickest delivery so far is the best estimate.
  const offset = useRef(Infinity);

  useLive((message) => {
    if (message.type === "changed" || message.device_id !== device.id) return;
    if (message.type === "glitch") {
      if (!message.counted) return;
      const isIn = (tick: LiveTick) => tick.ms >= message.from_ms && tick.ms <= message.to_ms;
      setTicks((old) => old.map((tick) => (isIn(tick) ? { ...tick, isFalse: true } : tick)));
      setTotals((old) => ({ ...old, glitches: old.glitches + 1 }));
      return;
    }
    const now = performance.now();
    for (const { ms, value } of message.ticks) {
      const isAfterSleep = now - ms - offset.current > 1000;
      offset.current = isAfterSleep ? now - ms : Math.min(offset.current, now - ms);
      const tick = { ms, at: ms + offset.current, notches: value / 120 };
      setTicks((old) => [...old.filter(({ at }) => now - at < stripSpanMs), tick]);
      const way = value > 0 ? "up" : "down";
      setTotals((old) => ({ ...old, [way]: old[way] + Math.abs(value) }));
    }
  });

  return (
    <Panel
      title="Live"
      lead={device.capture === "live" && "Turn the wheel. A jump is marked in red."}
    >
      {device.capture === "live" ? (
        <>
          <TickStrip ticks={ticks} />
          <Facts
            figures
            items={[
              ["Notches up", count(Math.floor(totals.up / 120))],
              ["Notches down", count(Math.floor(totals.down / 120))],
              ["Jumps", count(totals.glitches)],
            ]}
          />
        </>
      ) : (
        <Empty>Your scrolling appears here while Detent can read the wheel.</Empty>
      )}
    </Panel>
  );
}
