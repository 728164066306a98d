import type { Device, Health } from "./api/types";
import { count, label } from "./format";

export function wheelOf(device: Device): Health | undefined {
  return device.health.find((health) => health.part === "wheel");
}

/** A real mouse with a wheel, which is what gets a verdict. */
export function isWatched(device: Device): boolean {
  return device.kind === "mouse" && !device.virtual && wheelOf(device) !== undefined;
}

export function isFaulty(health: Health | undefined): boolean {
  return health !== undefined && ["noisy", "worn", "failing"].includes(health.state);
}

export function subtitleOf(device: Device): string {
  const kind = label(device.virtual ? `virtual ${device.kind}` : device.kind);
  return [device.maker, kind, device.polling_hz && `${count(device.polling_hz)} Hz`]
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
  if (device.kind === "keyboard" || device.kind === "controller")
    return "Detent listens to it only during a polling test.";
  return "It has no wheel to wear out.";
}
