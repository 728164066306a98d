import type { VNode } from "preact";
import type { Device, Part, TestKind } from "../api/types";
import { Icon } from "../components/icon";
import { Panel } from "../components/page";

export type Role = "mouse" | "keyboard" | "controller";

export interface Symptom {
  words: string;
  roles: Role[];
  /** The part that it is most often about. */
  part: Part;
  test: TestKind;
  /** What to do to show the fault. Only a symptom whose path leads to repair has this. */
  show?: string;
  /** For the others: what the test does, and any watch for a fault that comes and goes. */
  about?: string;
  watch?: "stutter" | "hands_off";
  /** The guides to the faults that can cause it. */
  guides: string[];
}

/** By their names in the address. */
export const symptoms = new Map<string, Symptom>(
  Object.entries({
    wheel: {
      words: "It scrolls the wrong way",
      roles: ["mouse"],
      part: "wheel",
      test: "wheel",
      show: "Scroll down in the box with the mouse that misbehaves. Stop for a moment now and then.",
      guides: ["wheel_jumps"],
    },
    skips: {
      words: "It skips, or scrolls too far",
      roles: ["mouse"],
      part: "wheel",
      test: "wheel",
      about:
        "You turn the wheel by a number of clicks that you count, and Detent compares that with what arrives.",
      guides: ["wheel_skips", "wheel_counts_twice"],
    },
    click: {
      words: "One click counts as two, or drags let go",
      roles: ["mouse"],
      part: "left",
      test: "switches",
      show: "Click in the box a few times with the button that misbehaves. Then hold it down for some seconds, as in a drag.",
      guides: ["button_counts_twice", "button_lets_go"],
    },
    freeze: {
      words: "The pointer freezes, or the mouse drops out",
      roles: ["mouse"],
      part: "connection",
      test: "polling",
      about: "Move the mouse in quick circles, and the test shows whether the pointer freezes.",
      watch: "stutter",
      guides: ["connection", "connection_settings"],
    },
    key: {
      words: "A key types twice",
      roles: ["keyboard"],
      part: "keys",
      test: "keys",
      show: "Press each key that types twice about twenty times, slowly.",
      guides: ["key_counts_twice", "keys_debounce"],
    },
    sticks: {
      words: "A key sticks",
      roles: ["keyboard"],
      part: "keys",
      test: "checkup",
      about: "The check-up asks you to press each key, and shows which ones stay down.",
      watch: "hands_off",
      guides: ["key_stuck"],
    },
    another: {
      words: "One key types another",
      roles: ["keyboard"],
      part: "keys",
      test: "keys",
      show: "Press the key that misbehaves about twenty times, slowly and with one finger.",
      guides: ["key_brings_another"],
    },
    drift: {
      words: "A stick drifts",
      roles: ["controller"],
      part: "left_stick",
      test: "controller",
      about: "The test measures where each stick rests, and gives you the dead zone that hides it.",
      guides: ["stick_drifts", "stick_jumps", "stick_snaps_back"],
    },
    itself: {
      words: "It scrolls, clicks or types by itself",
      roles: ["mouse", "keyboard", "controller"],
      part: "wheel",
      test: "hands_off",
      watch: "hands_off",
      guides: ["wheel_by_itself", "button_by_itself", "key_by_itself", "stick_jumps"],
    },
    dead: {
      words: "A button or key does nothing",
      roles: ["mouse", "keyboard", "controller"],
      part: "left",
      test: "checkup",
      about: "The check-up asks you to press each one, and shows which ones do nothing.",
      guides: ["button_dead", "key_dead", "pad_button"],
    },
  } satisfies Record<string, Symptom>),
);

export function hasRole(device: Device, role: Role): boolean {
  return device.kind === role || device.roles.some(({ kind }) => kind === role);
}

/** The connected devices that could have this symptom, those that are mainly of its kind first. */
export function candidatesFor({ roles }: Pick<Symptom, "roles">, devices: Device[]): Device[] {
  const isMain = (device: Device) => Number(roles.some((role) => role === device.kind));
  return devices
    .filter((one) => !one.virtual && !one.retired && !one.ignored && one.capture !== "unplugged")
    .filter((one) => roles.some((role) => hasRole(one, role)))
    .toSorted((a, b) => isMain(b) - isMain(a));
}

/** Where repair is set up for a device's parts. With no parts, it is for the symptom's usual one. */
export function repairAddress(name: string, deviceId: number, parts: Part[] = []): string {
  return `#/help/${name}/${deviceId}${parts.length > 0 ? `?parts=${parts.join()}` : ""}`;
}

const groups = [
  ["mouse", "Mouse"],
  ["keyboard", "Keyboard"],
  ["controller", "Controller"],
  [undefined, "Any device"],
] as const;

export function SymptomPanel({ title = "Is something wrong?" }: { title?: string }): VNode {
  return (
    <Panel title={title}>
      <div class="groups">
        {groups.map(([role, group]) => (
          <div key={group}>
            <h3>
              {role && <Icon name={role} />}
              {group}
            </h3>
            {[...symptoms]
              .filter(([, { roles }]) => (roles.length === 1 ? roles[0] : undefined) === role)
              .map(([name, { words }]) => (
                <a key={name} href={`#/help/${name}`}>
                  {words}
                </a>
              ))}
          </div>
        ))}
      </div>
    </Panel>
  );
}
