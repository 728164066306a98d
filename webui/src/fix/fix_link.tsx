import type { VNode } from "preact";
import type { Fault, Finding, Part } from "../api/types";
import { fixAddress } from "../parts";

interface Props {
  part: Part | null;
  fault?: Fault;
  deviceId?: number | null;
  /** They give the guide its dead zone where there is no device to take it from. */
  findings?: Finding[];
}

/** Leads to the guide that the daemon chose for a fault. */
export function FixLink({ part, fault, deviceId, findings }: Props): VNode | null {
  if (!part || !fault) return null;
  const deadZone = findings?.find((one) => one.part === part && one.dead_zone)?.dead_zone;
  const address =
    fixAddress(part, deviceId, fault.guide) + (deadZone ? `?dead_zone=${deadZone}` : "");
  return (
    <a class="button primary" href={address}>
      See how to fix it
    </a>
  );
}
