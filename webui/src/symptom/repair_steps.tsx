import type { VNode } from "preact";
import { call } from "../api/client";
import { useApi } from "../api/hooks";
import type { Device, Part, RepairPreview } from "../api/types";
import { Panel } from "../components/page";
import { ProblemNotice } from "../components/problem";
import { isTaken } from "../device/allow";
import { changeRepair, RunningRepair, TurnOnButton } from "../device/repair_panel";
import { PartPicker } from "../device/repair_parts";
import { needsFixing } from "../devices";
import { useTextInAddress } from "../router";
import { GuidesPanel } from "./known_faults";
import { PracticeBox } from "./show_step";
import type { Symptom } from "./symptoms";

/** The parts with this symptom's shape that repair is filtering on a device. */
export function repairedParts(symptom: Symptom, { repair }: Device): Part[] {
  const shapeOf = (part: Part) => (part.startsWith("key") ? "keys" : part === "wheel" ? part : "");
  return repair.parts
    .filter(
      ({ part, filtered }) => repair.on && filtered && shapeOf(part) === shapeOf(symptom.part),
    )
    .map(({ part }) => part);
}

/** The parts are kept in the address, and the step follows from the device, so both survive a reload. */
export function RepairSteps({ symptom, device }: { symptom: Symptom; device: Device }): VNode {
  const isKeys = symptom.part === "keys";
  const [chosen, choose] = useTextInAddress("parts");
  const parts = (chosen ?? (isKeys ? "" : symptom.part)).split(",").filter(Boolean);
  const warning = useApi<RepairPreview>(`/devices/${device.id}/repair/preview`).data?.warning;
  const worn = isKeys ? ["keys"] : parts;
  const isWorn = (part: Part) => needsFixing(device.health.find((health) => health.part === part));
  // With no key named, repair takes those that Detent has seen misbehave.
  const isAnyChosen = parts.length > 0 || (isKeys && isWorn("keys"));
  const repaired = repairedParts(symptom, device);
  const isOn = isAnyChosen && repaired.length > 0 && parts.every((one) => repaired.includes(one));

  // What the owner has said goes into the log, so that every page then says the same.
  async function onKept(): Promise<void> {
    for (const part of worn.filter((one) => !isWorn(one)))
      await call("POST", `/devices/${device.id}/notes`, { kind: "confirmed", part });
  }

  if (device.problem && isTaken(device, isKeys ? "keyboard" : "mouse")) {
    return (
      <>
        <ProblemNotice problem={device.problem} />
        <GuidesPanel
          title="Fix it for good"
          lead="Repair cannot start while that program has the device. These guides work without it."
          symptom={symptom}
          candidates={[device]}
          part={worn[0]}
        />
      </>
    );
  }
  if (!isOn) {
    return (
      <Panel title="2. Turn repair on" lead={`Repair hides this fault of ${device.name}.`}>
        {device.repair.not_confirmed && <p role="status">{device.repair.text}</p>}
        {device.remapping && (
          <p>
            {device.remapping}
            {isKeys && " Choose a key that you have remapped by what it types."}
          </p>
        )}
        {symptom.part !== "wheel" && (
          <PartPicker isKeys={isKeys} parts={parts} onChange={(next) => choose(next.join())} />
        )}
        <p class="quiet">{warning}</p>
        {isAnyChosen ? (
          <TurnOnButton
            device={device}
            role={isKeys ? "keyboard" : "mouse"}
            isFocused
            onClick={() => changeRepair(device, { parts })}
          />
        ) : (
          <p role="status">Choose the {isKeys ? "key" : "button"} that misbehaves.</p>
        )}
      </Panel>
    );
  }
  return (
    <>
      <Panel title="3. Try it">
        <RunningRepair device={device} parts={parts.length > 0 ? parts : repaired} onKept={onKept}>
          <PracticeBox part={symptom.part} />
        </RunningRepair>
      </Panel>
      {device.repair.confirm_within_s === null && (
        <GuidesPanel
          title="4. Fix it for good"
          lead="Repair hides the fault. The part goes on wearing."
          symptom={symptom}
          candidates={[device]}
          part={worn[0]}
        />
      )}
    </>
  );
}
