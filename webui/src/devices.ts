import type { Device, Fault, Health, Part } from "./api/types";
import { count, label } from "./format";
import { faultOf, isCounted, toneOf, wordsFor } from "./parts";

export function wheelOf(device: Device): Health | undefined {
  return device.health.find((health) => health.part === "wheel");
}

/** A real mouse with a wheel, or another device whose wheel has turned out to be real. */
export function isWatched(device: Device): boolean {
  return judgedParts(device).some((health) => health.part === "wheel") && !device.unused;
}

/** The parts that get a verdict, with the wheel first. */
export function judgedParts(device: Device): Health[] {
  const isSilent = device.problem?.cause === "wheel_silent";
  return device.health.filter(
    ({ part, state, last_known }) =>
      state !== "not_applicable" || last_known !== null || (part === "wheel" && isSilent),
  );
}

/** It declares a keyboard whose keys Detent does not read. */
export function mayOptIn(device: Device): boolean {
  if (device.virtual || device.ignored) return false;
  const keys = device.roles.find((role) => role.kind === "keyboard");
  if (keys) return keys.access !== "readable" && device.problem?.cause !== "can_type";
  return (
    device.kind === "keyboard" &&
    ["no_access", "ignored"].includes(device.capture) &&
    device.health.length === 0
  );
}

const severity = ["noisy", "worn", "failing"];

/** Among equals they stay in their order. What the owner still feels comes before what is repaired. */
export function worstPartsFirst(device: Device): Health[] {
  const isFelt = (health: Health) => Number(needsFixing(health) && toneOf(health) !== "calm");
  return judgedParts(device).toSorted(
    (a, b) =>
      isFelt(b) - isFelt(a) ||
      severity.indexOf(b.state) - severity.indexOf(a.state) ||
      (isFaulty(a) ? (a.score ?? 0) - (b.score ?? 0) : 0),
  );
}

/** The most worn, or with no wear the first. */
export function leadingPart(device: Device): Health | undefined {
  return worstPartsFirst(device)[0];
}

export function isFaulty(health: Health | undefined): boolean {
  return health !== undefined && severity.includes(health.state);
}

/** By Detent's verdict, or by its owner's word. */
export function needsFixing(health: Health | undefined): boolean {
  return isFaulty(health) || health?.question === "confirmed";
}

/** Whether repair can hide the fault that leads a part's verdict. */
export function canBeHidden(part: Part, fault?: Fault): boolean {
  return faultOf(part, fault?.kind)?.repairable ?? false;
}

/** Not so for a dead button that never counted twice, whose clean history would only mislead. */
export function hasTellingHistory({ part, findings, faults, verdict }: Health): boolean {
  const isCountedFault =
    findings.every(({ fault }) => fault !== verdict.fault?.kind) ||
    verdict.fault?.kind === wordsFor(part).usualFault?.kind;
  return isCounted(part) && (findings.length === 0 || (faults > 0 && isCountedFault));
}

export function subtitleOf(device: Device): string {
  const kind = label(device.virtual ? `virtual ${device.kind}` : device.kind);
  const { battery } = device;
  return [
    device.simulated ? "Simulated data" : device.maker,
    kind,
    device.polling_hz && `${count(device.polling_hz)} Hz`,
    battery && `Battery ${battery.rough ? "about " : ""}${battery.percent}%`,
    device.muted && "Muted",
  ]
    .filter(Boolean)
    .join(" · ");
}

export function serialsOf(device: Device): string {
  const serials = new Set(device.identities.map(({ serial }) => serial).filter(Boolean));
  return [...serials].join(", ") || "None reported";
}

export function modelsOf(device: Device): string {
  return [...new Set(device.identities.map(({ model }) => model))].join(", ");
}

export function whyNotWatched(device: Device): string {
  if (device.virtual) return "A program made this device, so nothing in it wears.";
  if (device.kind === "controller")
    return "If Detent can read it, three days of use show whether its sticks drift. A check-up shows that now.";
  if (device.kind !== "keyboard" && device.kind !== "mouse") return "It has no wheel to wear out.";
  const isUnjudged = device.health.some(({ part, uses }) => wordsFor(part).isJudged && uses > 0);
  if (device.kind === "mouse" && isUnjudged)
    return "It scrolls or clicks in ways that would look like wear, so it gets no verdict.";
  if (device.capture === "live" || device.kind === "mouse")
    return "Use it as usual, and its health appears here.";
  return "Detent watches a keyboard only if you allow it.";
}
