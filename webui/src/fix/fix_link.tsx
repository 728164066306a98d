import type { VNode } from "preact";
import type { Device, Fault, Finding, Part } from "../api/types";
import { isRepairable } from "../device/repair_panel";
import { canBeHidden } from "../devices";
import { fixAddress, isWheel, toneOf } from "../parts";
import { repairAddress } from "../symptom/symptoms";

interface Props {
  part: Part | null;
  fault?: Fault;
  deviceId?: number | null;
  /** They give the guide its dead zone where there is no device to take it from. */
  findings?: Finding[];
  /** Nothing is urgent. */
  isPlain?: boolean;
}

/** Leads to the guide that the daemon chose for a fault. */
export function FixLink({ part, fault, deviceId, findings, isPlain }: Props): VNode | null {
  if (!part || !fault) return null;
  const deadZone = findings?.find((one) => one.part === part && one.dead_zone)?.dead_zone;
  const address =
    fixAddress(part, deviceId, fault.guide) + (deadZone ? `?dead_zone=${deadZone}` : "");
  return (
    <a class={isPlain ? "button" : "button primary"} href={address}>
      See how to fix it
    </a>
  );
}

/** Leads to where repair is turned on, for a fault that it can hide and does not hide yet. */
export function RepairLink({ device, part }: { device: Device; part: Part }): VNode | null {
  const health = device.health.find((one) => one.part === part);
  const fault = health?.verdict.fault;
  const isOffered =
    isRepairable(part) && canBeHidden(part, fault) && !device.retired && !device.ignored;
  if (!health || !isOffered || toneOf(health) === "calm") return null;
  const [symptom, parts] =
    part === "keys" ? ["key", []] : [isWheel(part) ? "wheel" : "click", [part]];
  return (
    <a class="button" href={repairAddress(symptom, device.id, parts)}>
      Hide it with repair
    </a>
  );
}
