import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api/client";
import { useApi } from "../api/hooks";
import type { Device, MergePreview } from "../api/types";
import { ConfirmButton } from "../components/confirm";
import { StateBadge } from "../components/health";
import { Facts, Refused } from "../components/page";
import { day } from "../format";

function MergedEntry({ route }: { route: string }): VNode {
  const { data, error } = useApi<MergePreview>(route);
  if (!data) return <Refused error={error?.message} />;
  return (
    <>
      <h3>After merging</h3>
      <Facts
        items={[
          ["Name", data.name],
          ["State", <StateBadge state={data.state} question="none" />],
          ["Muted", data.muted ? "Yes" : "No"],
          ["Ignored", data.ignored ? "Yes" : "No"],
          ["Warranty until", data.warranty_ends_on ? day(data.warranty_ends_on) : "Not entered"],
        ]}
      />
    </>
  );
}

export function MergeButton(props: { device: Device; devices: Device[] }): VNode | null {
  const { device, devices } = props;
  const [chosen, setChosen] = useState("");
  const route = `/devices/${device.id}/merge`;
  const others = devices.filter(
    ({ id, kind, virtual, simulated }) =>
      id !== device.id &&
      kind === device.kind &&
      virtual === device.virtual &&
      simulated === device.simulated,
  );
  const from = others.find(({ id }) => String(id) === chosen)?.id;
  return others.length === 0 ? null : (
    <ConfirmButton
      label="Merge…"
      question="Merge another entry into this one?"
      confirm="Merge them"
      onConfirm={() => call("POST", route, { from })}
    >
      <p>
        For one device that shows up twice, such as by cable and by receiver. This cannot be undone.
        This entry keeps its name and its warranty, and the other's go into a note.
      </p>
      <label>
        The other entry
        <select required onChange={({ currentTarget }) => setChosen(currentTarget.value)}>
          <option value="">Choose a device</option>
          {others.map((other) => (
            <option key={other.id} value={other.id}>
              {other.name} (first seen {day(other.first_seen)})
            </option>
          ))}
        </select>
      </label>
      {from && <MergedEntry key={from} route={`${route}/${from}`} />}
    </ConfirmButton>
  );
}
