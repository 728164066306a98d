// What a model does not have is said once in a batch, and then taken as said for its twins.
import type { Device, NewCheckup } from "../api/types";

/** What a model does not have, of all that one step asks for. */
export interface Lack {
  /** Buttons or keys. */
  codes?: number[];
  /** It has nothing for this step to check, and its sheet gets this in the step's place. */
  entry?: NewCheckup["steps"][number];
}

/** By model, and then by step. */
export type Lacks = Record<string, Record<number, Lack | undefined>>;

/** A browser does not know the model, so there the user says whether the next one is a twin. */
export function modelOf(kind: string, device?: Device): string {
  return device ? `${kind} ${device.identities[0]?.model} ${device.product}` : kind;
}

export function lacksAnything(lacks: Lacks | undefined, model = ""): boolean {
  return Object.values(lacks?.[model] ?? {}).some((lack) => lack?.entry || lack?.codes?.length);
}

/** For a next device that may be of any model. */
export function ofKnownModels(lacks: Lacks = {}): Lacks {
  return Object.fromEntries(Object.entries(lacks).filter(([model]) => model.includes(" ")));
}
