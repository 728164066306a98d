import type { VNode } from "preact";
import { useApi } from "../api/hooks";
import type { FilterAdvice, Part } from "../api/types";
import { Details, Table } from "../components/page";
import { count, label, plural } from "../format";
import { wordsFor } from "../parts";

export function FilterAdviceView({
  deviceId,
  part,
}: {
  deviceId: number;
  part: Part;
}): VNode | null {
  const advice = useApi<FilterAdvice>(`/devices/${deviceId}/filter?part=${part}`).data;
  if (!advice?.windows.length) return null;
  const { fault } = wordsFor(part);
  const best = advice.windows.find((window) => window.recommended);
  return (
    <Details label="With the mouse's own software">
      <p class="quiet">
        Many mice's own software can ignore a press that comes too soon after a release.
      </p>
      {best ? (
        <p>
          <strong>A debounce time of {best.ms} ms</strong> would have caught{" "}
          {count(best.glitches_caught)} of the last {plural(advice.glitches, ...fault)}, and lost{" "}
          {count(best.reversals_swallowed)} of your {plural(advice.reversals, "quick second click")}
          .
        </p>
      ) : (
        <p>Lately there have been too few {fault[1]} that a debounce time could catch.</p>
      )}
      {advice.glitches > 0 && (
        <Table
          head={["Debounce time", `${label(fault[1])} caught`, "Quick second clicks lost"]}
          rows={advice.windows.map((one) => [
            `${one.ms} ms`,
            count(one.glitches_caught),
            count(one.reversals_swallowed),
          ])}
        />
      )}
    </Details>
  );
}
