import type { VNode } from "preact";
import { useApi } from "../api/hooks";
import type { Part, Trend } from "../api/types";
import { Timeline } from "./scale";

const directions = {
  unknown: "",
  steady: " · steady",
  improving: " · getting better",
  worsening: " · getting worse",
};

/** The last month's scores, for a card. */
export function Sparkline({ deviceId, part }: { deviceId: number; part: Part }): VNode {
  const trend = useApi<Trend>(`/devices/${deviceId}/trend?range=month&part=${part}`).data;
  const scores = trend?.points.flatMap(({ score }) => score ?? []) ?? [];
  if (!trend || scores.length < 2)
    return (
      <p class="spark quiet">
        {trend && trend.outlook.days > 2
          ? "It was hardly used in the last 30 days."
          : "A trend appears after two days of use."}
      </p>
    );

  const timeline = new Timeline(trend);
  const floor = Math.min(50, ...scores);
  const path = timeline.path(
    (position) => (300 * position) / timeline.slots,
    (score) => 4 + (40 * (100 - score)) / (100 - floor),
  );
  const { direction } = trend.outlook;
  return (
    <div class="spark">
      <svg class="chart" viewBox="0 0 300 48" preserveAspectRatio="none" aria-hidden="true">
        <path class="line" d={path} vector-effect="non-scaling-stroke" />
      </svg>
      <p class="quiet">Health over 30 days{directions[direction]}</p>
    </div>
  );
}
