import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api/client";
import { useApi } from "../api/hooks";
import type { Device, Part, RepairPreview } from "../api/types";
import { Empty, Page, Panel } from "../components/page";
import { changeRepair, RunningRepair, TurnOnButton } from "../device/repair_panel";
import { PartPicker } from "../device/repair_parts";
import { needsFixing } from "../devices";
import { theTest } from "../hands_on/figures";
import { fixAddress, testAddress } from "../parts";
import { PracticeBox, ShowStep } from "./show_step";
import { candidatesFor, type Role, type Symptom, SymptomLinks, symptoms } from "./symptoms";

interface PathProps {
  symptom: Symptom;
  devices: Device[];
}

function RepairSteps(props: { symptom: Symptom; device: Device; found: Part[] }): VNode {
  const { symptom, device, found } = props;
  const isKeys = symptom.part === "keys";
  const [parts, setParts] = useState(found.length > 0 || isKeys ? found : [symptom.part]);
  const [isOn, setOn] = useState(false);
  const warning = useApi<RepairPreview>(`/devices/${device.id}/repair/preview`).data?.warning;
  const worn = isKeys ? ["keys"] : parts;

  // What the owner has said goes into the log, so that every page then says the same.
  async function onKept(): Promise<void> {
    for (const part of worn) {
      if (!needsFixing(device.health.find((health) => health.part === part)))
        await call("POST", `/devices/${device.id}/notes`, { kind: "confirmed", part });
    }
  }

  if (!isOn || !device.repair.on) {
    return (
      <Panel title="2. Turn repair on" lead={`Repair hides this fault of ${device.name}.`}>
        {device.repair.not_confirmed && <p role="status">{device.repair.text}</p>}
        {symptom.part !== "wheel" && (
          <PartPicker isKeys={isKeys} parts={parts} onChange={setParts} />
        )}
        <p class="quiet">{warning}</p>
        <TurnOnButton
          device={device}
          role={isKeys ? "keyboard" : "mouse"}
          isFocused
          onClick={() => changeRepair(device, { parts }).then(() => setOn(true))}
        />
      </Panel>
    );
  }
  return (
    <>
      <Panel title="3. Try it">
        <RunningRepair device={device} parts={parts} onKept={onKept}>
          <PracticeBox part={symptom.part} />
        </RunningRepair>
      </Panel>
      {device.repair.confirm_within_s === null && (
        <Panel title="4. Fix it for good" lead="Repair hides the fault. The part goes on wearing.">
          <div class="row">
            <a class="button" href={fixAddress(worn[0] ?? symptom.part, device.id)}>
              See how to fix it
            </a>
          </div>
        </Panel>
      )}
    </>
  );
}

function RepairPath({ symptom, devices }: PathProps): VNode {
  const [shown, setShown] = useState<{ id: number; found: Part[] }>();
  const role = symptom.roles[0] ?? "mouse";
  const candidates = candidatesFor(symptom, devices);
  const device = devices.find(({ id }) => id === shown?.id);
  if (device && shown) return <RepairSteps symptom={symptom} device={device} found={shown.found} />;
  if (candidates.length === 0) return <Empty>Connect the {role}, and this page goes on.</Empty>;
  return (
    <Panel title="1. Show it to Detent">
      <ShowStep
        symptom={symptom}
        role={role}
        candidates={candidates}
        onDone={({ id }, found) => setShown({ id, found })}
      />
    </Panel>
  );
}

/** The test itself learns which device it is from its use. */
function TestPath({ symptom, devices }: PathProps): VNode {
  const candidates = candidatesFor(symptom, devices);
  const only = candidates.length === 1 ? candidates[0]?.id : undefined;
  const guides = Object.entries(symptom.guides ?? {}) as [Role, [Part, string]][];
  return (
    <>
      <Panel title="1. Show it to Detent" lead={symptom.about}>
        <div class="row">
          <a class="button primary" href={testAddress(symptom.test, only)}>
            Open {theTest(symptom.test)}
          </a>
        </div>
      </Panel>
      <Panel
        title="2. Fix it"
        lead="Repair cannot hide this, but the guide has steps that can help."
      >
        <div class="row">
          {guides.map(([role, [part, guide]]) => (
            <a key={role} class="button" href={fixAddress(part, only, guide)}>
              See how to fix the {role}
            </a>
          ))}
        </div>
      </Panel>
    </>
  );
}

export function SymptomPage({ name, devices }: { name?: string; devices: Device[] }): VNode {
  const symptom = symptoms.get(name ?? "");
  if (!symptom) {
    return (
      <Page title="Is something wrong?" lead="Choose what you have noticed.">
        <SymptomLinks />
      </Page>
    );
  }
  const Path = symptom.show ? RepairPath : TestPath;
  return (
    <Page title={symptom.words}>
      <Path symptom={symptom} devices={devices} />
    </Page>
  );
}
