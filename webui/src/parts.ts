import type { Fault, Part, PartSpec, Question, State, TestKind } from "./api/types";
import { count, label, plural } from "./format";

/** How the pages draw a part and speak of it. All of it comes from the daemon's table of parts. */
export interface PartWords {
  name: string;
  /** "the wheel" */
  it: string;
  shape: PartSpec["shape"];
  use: [one: string, many: string];
  fault: [one: string, many: string];
  isJudged: boolean;
  test?: TestKind;
  usualFault?: Fault;
  exhibits: string;
  method: string;
  /** What the log calls a fix that replaced nothing, and one that did. */
  cleaned: string;
  replaced: string;
  /** Faults per 1,000 uses. */
  healthyBelow?: number;
  thresholds?: NonNullable<PartSpec["judging"]>["thresholds"];
}

const ofController = { method: "#/method/controller" };

/** Where a shape's words differ from a button's. */
const wordsOfShapes: Partial<Record<PartSpec["shape"], Partial<PartWords>>> = {
  wheel: { it: "the wheel", exhibits: "scrolls", method: "#/method" },
  stick: ofController,
  trigger: ofController,
  other: ofController,
  connection: {
    exhibits: "interruptions",
    method: "#/method/connection",
    cleaned: "Tried a remedy",
  },
};

let specs: PartSpec[] = [];

export function setParts(served: PartSpec[]): void {
  specs = served;
}

/**
 * Its faults are named after their `kinds`, where those are known. A part that a later release
 * stored has no row, and gets plain words.
 */
export function wordsFor(part: Part, kinds: string[] = []): PartWords {
  const spec = specs.find((one) => one.part === part);
  const name = spec?.name ?? label(part);
  const shape = spec?.shape ?? "button";
  const judging = spec?.judging;
  const noun = kinds.length > 1 ? undefined : (faultOf(part, kinds[0])?.noun ?? judging?.fault);
  return {
    name,
    it: `the ${name.toLowerCase()}`,
    exhibits: "clicks",
    method: "#/method/chatter",
    cleaned: "Cleaned",
    ...wordsOfShapes[shape],
    shape,
    use: spec?.use ?? ["use", "uses"],
    fault: noun ?? ["fault", "faults"],
    isJudged: Boolean(judging),
    test: judging?.test,
    usualFault: spec?.usual_fault,
    replaced: judging?.replaced ?? "Replaced",
    thresholds: judging?.thresholds,
    healthyBelow: judging?.thresholds.noisy,
  };
}

// In order of wear.
const stateNames: Record<State, string> = {
  not_applicable: "No verdict",
  learning: "Still learning",
  healthy: "Healthy",
  noisy: "Early wear",
  worn: "Worn",
  failing: "Failing",
};

/** A part with a question is never just called healthy. */
export function stateName(state: State, question: Question = "none"): string {
  return { none: stateNames[state], open: "Unsure", confirmed: "Misbehaves" }[question];
}

/** A colour with its icon. A fault that repair hides is calm. */
export type Tone = State | "calm";

export function toneOf(part: {
  state: State;
  question?: Question;
  verdict?: { relief: string };
}): Tone {
  const { state, question = "none", verdict } = part;
  if (verdict?.relief) return "calm";
  return ({ none: state, open: "learning", confirmed: "noisy" } as const)[question];
}

/** For sorting: a worse state has a greater number. */
export function wearOf(state: State): number {
  return Object.keys(stateNames).indexOf(state);
}

/** Where to read what can be done about a part. With no guide, it is that of the part's fault. */
export function fixAddress(part: Part, deviceId?: number | null, guide?: string): string {
  return `#/fix/${part}/${deviceId ?? ""}${guide ? `/${guide}` : ""}`;
}

export function testAddress(test: TestKind, deviceId?: number): string {
  if (test === "hands_off") return "#/help/itself";
  return `#/${test === "checkup" ? test : `tests/${test}`}/${deviceId ?? ""}`;
}

/** Whether its faults are counted in everyday use. The other parts are judged by tests alone. */
export function isCounted(part: Part): boolean {
  return wordsFor(part).isJudged && !isStick(part);
}

/** The row of one kind of fault, if this part can have it. */
export function faultOf(
  part: Part,
  kind?: string | null,
): NonNullable<PartSpec["faults"]>[number] | undefined {
  return specs.find((one) => one.part === part)?.faults?.find((one) => one.kind === kind);
}

export function isStick(part: Part): boolean {
  return wordsFor(part).shape === "stick";
}

export function isWheel(part: Part): boolean {
  return wordsFor(part).shape === "wheel";
}

/** "3 jumps in 120 notches" */
export function tallyText(
  part: Part,
  tally: { uses: number; faults: number },
  kinds?: string[],
): string {
  const { use, fault } = wordsFor(part, kinds);
  return `${plural(tally.faults, ...fault)} in ${plural(tally.uses, ...use)}`;
}

/** "Jumps per 1,000 notches" */
export function rateName(part: Part, kinds?: string[]): string {
  const { use, fault } = wordsFor(part, kinds);
  return `${label(fault[1])} per ${count(1000)} ${use[1]}`;
}
