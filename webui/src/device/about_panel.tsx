import type { VNode } from "preact";
import { call } from "../api/client";
import { useApi } from "../api/hooks";
import type { Device, DeviceChange, Note } from "../api/types";
import { ConfirmButton } from "../components/confirm";
import { DownloadButton } from "../components/files";
import { Facts, Panel } from "../components/page";
import { SaveForm } from "../components/save_form";
import { judgedParts, modelsOf, serialsOf } from "../devices";
import { count, day, moment, plural, today } from "../format";
import { WrongVerdictLink } from "../pages/bug_report";
import { wordsFor } from "../parts";
import { go } from "../router";
import { MergeButton } from "./merge_button";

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
    facts.push([
      "Times that Detent missed input",
      `${count(device.overflows)} (not the device's fault)`,
    ]);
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
      </div>
      <label class="check">
        <input name="muted" type="checkbox" defaultChecked={device.muted} />
        Mute its desktop notifications{" "}
      </label>
      {device.kind === "mouse" && (
        <details>
          <summary>Advanced</summary>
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
        </details>
      )}
    </SaveForm>
  );
}

function Entries({ device, devices }: { device: Device; devices: Device[] }): VNode {
  const route = `/devices/${device.id}`;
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
      <WrongVerdictLink deviceId={device.id} />
      <MergeButton device={device} devices={devices} />
      {device.retired && (
        <ConfirmButton
          label="Bring it back…"
          question="Use this entry again?"
          confirm="Bring it back"
          onConfirm={(form) => call("POST", `${route}/restore`, { merge: form.has("merge") })}
        >
          <p>
            Detent recognises it again, and its alerts return. The entry that took its place is
            retired, unless you merge it here.
          </p>
          <label class="check">
            <input name="merge" type="checkbox" />
            It was the same device all along, so merge the two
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
            history stays, as a retired entry that you can bring back.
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
  // A part that has no verdict has no log on the page either.
  const homeless = useApi<Note[]>(`/devices/${device.id}/notes`).data?.filter(
    ({ part, text }) => text && !judgedParts(device).some((health) => health.part === part),
  );
  return (
    <div class="pair">
      <Panel title="About this device">
        <Facts items={factsOf(device)} />
        {homeless?.map(({ id, at, text }) => (
          <p key={id}>
            <span class="quiet">{day(at)}</span> {text}
          </p>
        ))}
        <Entries device={device} devices={devices} />
      </Panel>
      <Panel title="Name and warranty">
        <EditForm device={device} />
      </Panel>
    </div>
  );
}
