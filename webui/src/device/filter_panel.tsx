import type { VNode } from "preact";
import { useApi } from "../api/hooks";
import type { FilterAdvice } from "../api/types";
import { count, plural } from "../format";
import { Panel, Table } from "../parts/page";

function Recommendation({ advice }: { advice: FilterAdvice }): VNode {
  const best = advice.windows.find((window) => window.recommended);
  if (!best)
    return <p>The last week's scrolling has too few glitches that a filter could catch.</p>;
  return (
    <p>
      <strong>A window of {best.ms} ms</strong> would have caught {count(best.glitches_caught)} of
      the last week's {plural(advice.glitches, "glitch", "glitches")}, and swallowed{" "}
      {count(best.reversals_swallowed)} of your {plural(advice.reversals, "true reversal")}.
    </p>
  );
}

export function FilterPanel({ deviceId }: { deviceId: number }): VNode | null {
  const advice = useApi<FilterAdvice>(`/devices/${deviceId}/filter`).data;
  if (!advice) return null;
  return (
    <Panel
      title="A filter, meanwhile"
      lead="Some programs drop a tick that reverses the direction too soon after the last one. Detent itself never changes input."
    >
      <Recommendation advice={advice} />
      {advice.glitches > 0 && (
        <details>
          <summary>Compare windows</summary>
          <Table
            head={["Window", "Glitches caught", "True reversals swallowed"]}
            rows={advice.windows.map((one) => [
              `${one.ms} ms`,
              count(one.glitches_caught),
              count(one.reversals_swallowed),
            ])}
          />
        </details>
      )}
    </Panel>
  );
}
