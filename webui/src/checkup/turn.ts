import { useState } from "preact/hooks";
import type { Device, NewCheckup } from "../api/types";
import { isOnGuardEntry } from "../hands_on/leave_guard";
import { type Lacks, ofKnownModels } from "./lacks";
import type { Entry } from "./step";

export type DeviceKind = NewCheckup["kind"];

/** One device's turn in a batch of check-ups. */
export interface Turn {
  batch: number;
  /** The device may be the twin of an earlier one. */
  isNext: boolean;
  label: string;
  kind?: DeviceKind;
  /** Undefined until the first input has picked it, and null where only the browser is heard. */
  deviceId?: number | null;
  /** The step that is running. With none, the sheet is on show. */
  step?: number;
  /** By step. */
  entries: Record<number, Entry>;
  /** The mouse buttons that cannot be used in later steps. */
  unusable: number[];
  /** Its name in `lacks`, once it is known. */
  model?: string;
  /** An earlier device of its model lacked something, which is not asked for again. */
  isTwin?: boolean;
  /** Of all the models in this batch. */
  lacks?: Lacks;
  sheetId?: number;
  isSheetCurrent?: boolean;
}

interface Kept {
  turn: Turn;
  /** Names the entry in the browser's history to which the turn belongs. */
  visit: number;
  at: number;
}

const storageKey = "detent.checkup";
const longestBreakMs = 3_600_000;

export function newTurn(batch: number, isNext = false, label = ""): Turn {
  return { batch, isNext, label, step: 0, entries: {}, unusable: [] };
}

function keep(turn: Turn, visit: number): Kept {
  const kept = { turn, visit, at: Date.now() };
  sessionStorage.setItem(storageKey, JSON.stringify(kept));
  return kept;
}

function firstOfVisit(subject?: Device): Kept & { earlier?: Turn } {
  const kept = JSON.parse(sessionStorage.getItem(storageKey) ?? "null") as Kept | null;
  if (kept && (history.state?.visit === kept.visit || isOnGuardEntry())) return kept;

  const now = Date.now();
  history.replaceState({ visit: now }, "");
  const earlier = kept && now - kept.at < longestBreakMs ? kept.turn : undefined;
  const turn = newTurn(earlier?.batch ?? now, !subject && earlier?.isNext);
  turn.lacks = ofKnownModels(earlier?.lacks);
  if (subject) {
    turn.deviceId = subject.id;
    turn.kind =
      subject.kind === "keyboard" || subject.kind === "controller" ? subject.kind : "mouse";
  }
  return { ...keep(turn, now), earlier };
}

/**
 * The tab keeps the turn, so that it is still there after Back or a reload. Coming to the page by a
 * link starts a new one in the same batch, and then the last value is the turn that was left.
 */
export function useTurn(
  subject?: Device,
): [Turn, (change: (old: Turn) => Turn) => void, Turn | undefined] {
  const [first] = useState(() => firstOfVisit(subject));
  const [turn, setTurn] = useState(first.turn);
  function change(next: (old: Turn) => Turn): void {
    setTurn((old) => keep(next(old), first.visit).turn);
  }
  return [turn, change, first.earlier];
}
