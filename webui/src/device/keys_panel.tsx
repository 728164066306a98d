import type { VNode } from "preact";
import { useApi } from "../api/hooks";
import type { KeyFaults } from "../api/types";
import { Keyboard } from "../components/keyboard";
import { Panel, Table } from "../components/page";
import { count, day, label } from "../format";

const keyFaults: Record<string, string> = {
  counts_twice: "Types twice",
  late_echo: "Types again a moment later",
  by_itself: "Types by itself",
  stuck: "Stays down",
};

export function ChatteringKeys({ keys }: { keys: KeyFaults[] }): VNode {
  const totals = new Map<number, number>();
  for (const { code, faults } of keys) totals.set(code, (totals.get(code) ?? 0) + faults);
  const isDated = keys.some((key) => key.last_day);
  return (
    <>
      <Keyboard chatters={totals} />
      <Table
        head={["Key", "Fault", "Times", ...(isDated ? ["First", "Latest"] : [])]}
        rows={keys.map(({ name, fault, other_name, faults, first_day, last_day }) => [
          name,
          other_name
            ? `Types ${other_name} with it`
            : (keyFaults[fault ?? "counts_twice"] ?? label(fault ?? "")),
          count(faults),
          ...(first_day && last_day ? [day(first_day), day(last_day)] : []),
        ])}
      />
    </>
  );
}

export function KeysPanel({ deviceId }: { deviceId: number }): VNode | null {
  const keys = useApi<KeyFaults[]>(`/devices/${deviceId}/keys`).data;
  return keys?.length ? (
    <Panel title="Faulty keys" lead="Of any key, Detent keeps only a daily count of its faults.">
      <ChatteringKeys keys={keys} />
    </Panel>
  ) : null;
}
