import type { VNode } from "preact";
import type { Device, Part, TestKind } from "../api/types";
import { Panel } from "../components/page";

export type Role = "mouse" | "keyboard" | "controller";

export interface Symptom {
  words: string;
  roles: Role[];
  part: Part;
  test: TestKind;
  /** How to show the fault. Only a symptom that repair can hide has this. */
  show?: string;
  /** For the others: what the test does, and a guide for each kind of device. */
  about?: string;
  guides?: Partial<Record<Role, [Part, string]>>;
}

/** By their names in the address. */
export const symptoms = new Map<string, Symptom>(
  Object.entries({
    wheel: {
      words: "It scrolls the wrong way",
      roles: ["mouse"],
      part: "wheel",
      test: "wheel",
      show: "Scroll down steadily with the mouse that misbehaves.",
    },
    click: {
      words: "One click counts as two, or drags let go",
      roles: ["mouse"],
      part: "left",
      test: "switches",
      show: "Click in the box a few times with the button that misbehaves, and hold it down once.",
    },
    key: {
      words: "A key types twice",
      roles: ["keyboard"],
      part: "keys",
      test: "keys",
      show: "Press the keys that type twice some twenty times each, slowly.",
    },
    freeze: {
      words: "The pointer freezes, or the mouse drops out",
      roles: ["mouse"],
      part: "connection",
      test: "polling",
      about: "Move the mouse in quick circles, and the test shows whether its reports all arrive.",
      guides: { mouse: ["connection", "connection"] },
    },
    drift: {
      words: "A stick drifts",
      roles: ["controller"],
      part: "left_stick",
      test: "controller",
      about: "The test measures where each stick rests, and gives you the dead zone that hides it.",
      guides: { controller: ["left_stick", "stick_drifts"] },
    },
    dead: {
      words: "A button or key does nothing",
      roles: ["mouse", "keyboard", "controller"],
      part: "left",
      test: "checkup",
      about: "The check-up asks you to press each one, and shows which do not answer.",
      guides: {
        mouse: ["left", "button_dead"],
        keyboard: ["keys", "key_dead"],
        controller: ["pad_buttons", "pad_button"],
      },
    },
  } satisfies Record<string, Symptom>),
);

export function hasRole(device: Device, role: Role): boolean {
  return device.kind === role || device.roles.some(({ kind }) => kind === role);
}

/** The connected devices that could have this symptom, those that are mainly of its kind first. */
export function candidatesFor({ roles }: Symptom, devices: Device[]): Device[] {
  const isMain = (device: Device) => Number(roles.some((role) => role === device.kind));
  return devices
    .filter((one) => !one.virtual && !one.retired && !one.ignored && one.capture !== "unplugged")
    .filter((one) => roles.some((role) => hasRole(one, role)))
    .toSorted((a, b) => isMain(b) - isMain(a));
}

export function SymptomLinks(): VNode {
  return (
    <div class="row">
      {[...symptoms].map(([name, { words }]) => (
        <a key={name} class="button" href={`#/help/${name}`}>
          {words}
        </a>
      ))}
    </div>
  );
}

export function SymptomPanel(): VNode {
  return (
    <Panel title="Is something wrong?">
      <SymptomLinks />
    </Panel>
  );
}
