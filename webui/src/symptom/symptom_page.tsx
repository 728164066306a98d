import type { VNode } from "preact";
import type { Device } from "../api/types";
import { Empty, Page, Panel } from "../components/page";
import { SwitchOff } from "../device/switch_off";
import { theTest } from "../hands_on/figures";
import { StutterPanel } from "../hands_on/stutter_panel";
import { testAddress } from "../parts";
import { HandsOffPanel } from "./hands_off_panel";
import { GuidesPanel, KnownFaults } from "./known_faults";
import { RepairSteps, repairedParts } from "./repair_steps";
import { ShowStep } from "./show_step";
import {
  candidatesFor,
  hasRole,
  repairAddress,
  type Symptom,
  SymptomPanel,
  symptoms,
} from "./symptoms";

interface PathProps {
  name: string;
  symptom: Symptom;
  candidates: Device[];
}

function FirstStep({ name, symptom, candidates }: PathProps): VNode {
  const role = symptom.roles[0] ?? "mouse";
  if (candidates.length === 0) return <Empty>Connect the {role}, and this page goes on.</Empty>;
  return (
    <>
      {candidates.map((device) => {
        const parts = repairedParts(symptom, device);
        return (
          parts.length > 0 && (
            <p key={device.id} class="notice calm">
              <span>
                Repair is already on for {device.name}.{" "}
                <a href={repairAddress(name, device.id, parts)}>Try it, or make it stronger</a>
              </span>
            </p>
          )
        );
      })}
      <Panel title="1. Show it to Detent">
        <ShowStep
          symptom={symptom}
          role={role}
          candidates={candidates}
          onDone={({ id }, found) => location.assign(repairAddress(name, id, found))}
        />
      </Panel>
    </>
  );
}

/** Relief from a part that sticks or acts by itself, with or without a watch. */
function SwitchOffPanel({ symptom, candidates }: Omit<PathProps, "name">): VNode | null {
  const places = candidates.flatMap((device) =>
    symptom.roles
      .filter((role) => role !== "controller" && hasRole(device, role))
      .map((role) => ({ device, role })),
  );
  return places.length === 0 ? null : (
    <Panel
      title="Switch it off for now"
      lead="Repair can switch off one key, a button or the wheel, so that you can work again."
    >
      {places.map(({ device, role }) => (
        <div key={`${device.id} ${role}`} class="stack">
          <h3>{device.name}</h3>
          <SwitchOff device={device} isKeys={role === "keyboard"} isOpen={places.length === 1} />
        </div>
      ))}
    </Panel>
  );
}

/** The test or the watch itself learns which device it is. */
function TestPath({ symptom, candidates }: PathProps): VNode {
  const only = candidates.length === 1 ? candidates[0] : undefined;
  return (
    <>
      <KnownFaults symptom={symptom} candidates={candidates} />
      {symptom.about && (
        <Panel title="Show it to Detent" lead={symptom.about}>
          <div class="row">
            <a class="button primary" href={testAddress(symptom.test, only?.id)}>
              Open {theTest(symptom.test)}
            </a>
          </div>
        </Panel>
      )}
      {symptom.watch === "stutter" && <StutterPanel device={only} />}
      {symptom.watch === "hands_off" && <HandsOffPanel devices={candidates} />}
      {symptom.watch === "hands_off" && (
        <SwitchOffPanel symptom={symptom} candidates={candidates} />
      )}
      <GuidesPanel
        title="Fix it"
        lead="Each guide starts with the simplest steps. You can follow it without a test."
        symptom={symptom}
        candidates={candidates}
      />
    </>
  );
}

export function SymptomPage(props: { name?: string; deviceId: number; devices: Device[] }): VNode {
  const { name = "", deviceId, devices } = props;
  const symptom = symptoms.get(name);
  if (!symptom) {
    return (
      <Page title="Is something wrong?">
        <SymptomPanel title="Choose what you have noticed" />
      </Page>
    );
  }
  // A wireless mouse that falls asleep keeps its place on the path.
  const device = symptom.show ? devices.find(({ id }) => id === deviceId) : undefined;
  const Path = symptom.show ? FirstStep : TestPath;
  return (
    <Page
      title={symptom.words}
      lead={
        device && (
          <>
            This is about {device.name}. <a href={`#/help/${name}`}>Choose another device</a>
          </>
        )
      }
    >
      {device ? (
        <RepairSteps symptom={symptom} device={device} />
      ) : (
        <Path name={name} symptom={symptom} candidates={candidatesFor(symptom, devices)} />
      )}
    </Page>
  );
}
