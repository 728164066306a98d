import type { VNode } from "preact";
import { call } from "../api/client";
import type { Device, DeviceChange } from "../api/types";
import { ConfirmButton } from "../components/confirm";
import { DownloadButton } from "../components/files";
import { Facts, Panel } from "../components/page";
import { SaveForm } from "../components/save_form";
import { modelsOf, serialsOf } from "../devices";
import { count, day, moment, plural, today } from "../format";
import { wordsFor } from "../parts";
import { go } from "../router";

function factsOf(device: Device): [string, string][] {
  const facts: [string, string][] = [
    ["Product", device.product],
    ["Model", modelsOf(device)],
    ["Serial number", serialsOf(device)],
    ["First seen", day(device.first_seen)],
  ];
  if (device.capture === "unplugged") facts.push(["Last seen", moment(device.last_seen)]);
  if (device.warranty_ends_on) facts.push(["Warranty until", day(device.warranty_ends_on)]);
  for (const { part, uses } of device.health) {
    const { name, use, isJudged } = wordsFor(part);
    if (!isJudged && uses > 0) facts.push([name, plural(uses, ...use)]);
  }
  if (device.overflows > 0)
    facts.push(["Times Detent fell behind", `${count(device.overflows)}, not held against it`]);
  return facts;
}

function EditForm({ device }: { device: Device }): VNode {
  function save(changed: Map<string, string>): Promise<unknown> {
    const read = <Value,>(field: string, parse: (text: string) => Value) => {
      const text = changed.get(field);
      return text === undefined ? undefined : parse(text);
    };
    const change: DeviceChange = {
      name: read("name", String),
      purchased_on: read("purchased_on", (text) => text || null),
      warranty_months: read("warranty_months", (text) => Number(text) || null),
      rated_presses: read("rated_millions", (text) => Math.round(Number(text) * 1e6) || null),
      muted: read("muted", Boolean),
    };
    return call("PATCH", `/devices/${device.id}`, change);
  }
  return (
    <SaveForm onSave={save}>
      <label>
        Name
        <input
          name="name"
          maxLength={100}
          placeholder={device.product}
          defaultValue={device.name}
        />
      </label>
      <div class="fields">
        <label>
          Purchase date
          <input
            name="purchased_on"
            type="date"
            min="1990-01-01"
            max={today()}
            defaultValue={device.purchased_on ?? ""}
          />
        </label>
        <label>
          Warranty, in months
          <input
            name="warranty_months"
            type="number"
            min="1"
            max={Math.max(120, device.warranty_months ?? 0)}
            step="1"
            defaultValue={String(device.warranty_months ?? "")}
          />
        </label>
        {device.kind === "mouse" && (
          <label>
            Rated presses, in millions
            <input
              name="rated_millions"
              type="number"
              min="0.000001"
              max="1000"
              step="any"
              defaultValue={device.rated_presses ? String(device.rated_presses / 1e6) : ""}
            />
          </label>
        )}
      </div>
      <label class="check">
        <input name="muted" type="checkbox" defaultChecked={device.muted} />
        Mute its desktop notifications
      </label>
    </SaveForm>
  );
}

function Entries({ device, devices }: { device: Device; devices: Device[] }): VNode {
  const route = `/devices/${device.id}`;
  const others = devices.filter(
    ({ id, kind, virtual }) =>
      id !== device.id && kind === device.kind && virtual === device.virtual,
  );
  return (
    <div class="row">
      {device.kind === "mouse" && (
        <DownloadButton
          label="Save recent events"
          route={`${route}/events`}
          name={`${device.name}-events`}
          ending="csv"
        />
      )}
      {others.length > 0 && (
        <ConfirmButton
          label="Merge…"
          question="Merge another entry into this one?"
          confirm="Merge them"
          onConfirm={(form) => call("POST", `${route}/merge`, { from: Number(form.get("from")) })}
        >
          <p>
            For one device that shows up twice, such as by cable and by receiver. This cannot be
            undone. Where both have a name or a warranty, this entry's is kept and the other's goes
            into a note.
          </p>
          <label>
            The other entry
            <select name="from" required>
              <option value="">Choose a device</option>
              {others.map((other) => (
                <option key={other.id} value={other.id}>
                  {other.name} (first seen {day(other.first_seen)})
                </option>
              ))}
            </select>
          </label>
        </ConfirmButton>
      )}
      {device.kind === "mouse" && !device.retired && (
        <ConfirmButton
          label="This is a new mouse…"
          question="Start a new history?"
          confirm="Start afresh"
          onConfirm={() =>
            call<Device>("POST", `${route}/replace`).then(({ id }) => go(`devices/${id}`))
          }
        >
          <p>
            For a new mouse that Detent takes for the old one, as happens behind a receiver. The old
            history stays, as a retired entry.
          </p>
        </ConfirmButton>
      )}
      <ConfirmButton
        label="Forget…"
        question={`Forget “${device.name}”?`}
        confirm="Forget it"
        onConfirm={() => call("DELETE", route).then(() => go(""))}
      >
        <p>
          Its history, alerts and notes are deleted for good. While plugged in, it returns as a new
          device.{device.ignored && " Detent will go on ignoring it."}
        </p>
      </ConfirmButton>
    </div>
  );
}

export function AboutPanel({ device, devices }: { device: Device; devices: Device[] }): VNode {
  return (
    <div class="pair">
      <Panel title="About this device">
        <Facts items={factsOf(device)} />
        <Entries device={device} devices={devices} />
      </Panel>
      <Panel title="Name and warranty">
        <EditForm device={device} />
      </Panel>
    </div>
  );
}
