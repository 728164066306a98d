import type { VNode } from "preact";
import { useApi } from "../api/hooks";
import type { BatteryDay } from "../api/types";
import { Panel } from "../components/page";
import { day } from "../format";
import { Bars } from "../hands_on/bars";

export function BatteryPanel({ deviceId }: { deviceId: number }): VNode | null {
  const days = useApi<BatteryDay[]>(`/devices/${deviceId}/battery`).data?.slice(-30) ?? [];
  const [first, last] = [days[0], days.at(-1)];
  if (!first || !last || first === last) return null;
  return (
    <Panel title="Battery" lead={`One reading a day, from ${day(first.day)} to ${day(last.day)}.`}>
      <Bars
        title="Level in percent"
        values={days.map(({ percent }) => percent)}
        above={(i) => String(days[i]?.percent)}
        below={() => undefined}
      />
    </Panel>
  );
}
