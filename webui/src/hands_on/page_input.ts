// Gives a running test the page's own events.
import { useEffect, useRef } from "preact/hooks";
import { keyCodeOf } from "../components/key_layouts";
import { useLeaveGuard } from "./leave_guard";
import { type TestControl, useWindowEvent } from "./use_session";

// By `MouseEvent.button`, each one's place among left, right, middle, back and forward.
const buttons = [0, 2, 1, 3, 4];
const deltaModes = ["pixels", "lines", "pages"] as const;

export function useButtonSamples(test: TestControl): void {
  // Mouse events, since a second button that goes down makes no pointer event.
  const take = (type: "press" | "release") => (event: MouseEvent) => {
    const isOnControl = (event.target as Element).closest("button, a, input");
    if (type === "press" && event.button === 0 && isOnControl) return;
    if (!isOnControl || event.button !== 0) event.preventDefault();
    test.add({ type, ms: event.timeStamp, value: buttons[event.button] ?? -1 });
  };
  useWindowEvent("mousedown", test.isRunning, take("press"));
  useWindowEvent("mouseup", test.isRunning, take("release"));
  useWindowEvent("contextmenu", test.isRunning, (event) => event.preventDefault());
  useLeaveGuard(test.isRunning);
}

export function useWheelSamples(test: TestControl): void {
  useWindowEvent("wheel", test.isRunning, (event) => {
    event.preventDefault();
    // Firefox gives lines only to a page that asks for the mode first.
    const mode = deltaModes[event.deltaMode];
    test.add({ type: "wheel", ms: event.timeStamp, mode, value: -event.deltaY, x: event.deltaX });
  });
}

export function useMoveSamples(test: TestControl, isOn = test.isRunning): void {
  const place = useRef<[number, number]>();
  useWindowEvent("pointermove", isOn, (event) => {
    const merged = event.getCoalescedEvents?.() ?? [];
    for (const { timeStamp, clientX: x, clientY: y } of merged.length > 0 ? merged : [event]) {
      const [fromX, fromY] = place.current ?? [x, y];
      const value = Math.max(Math.abs(x - fromX), Math.abs(y - fromY));
      test.add({ type: "move", ms: timeStamp, value });
      place.current = [x, y];
    }
  });
}

/**
 * Every key goes to the test, so holding Esc is the way out for someone with no mouse. Returns the
 * keys that are down.
 */
export function useKeySamples(
  test: TestControl,
  onEscapeHeld: () => void,
  onPress?: (code: number) => void,
): ReadonlySet<number> {
  const held = useRef(new Set<number>());
  if (!test.isRunning) held.current.clear();
  const take = (type: "press" | "release") => (event: KeyboardEvent) => {
    event.preventDefault();
    const code = keyCodeOf(event.code);
    // Only a press that began in this test ends it, and only once, however long it goes on repeating.
    if (event.code === "Escape" && event.repeat && held.current.delete(code ?? 0)) onEscapeHeld();
    if (code === undefined || event.repeat) return;
    test.add({ type, ms: event.timeStamp, value: code });
    held.current[type === "press" ? "add" : "delete"](code);
    if (type === "press") onPress?.(code);
  };
  useWindowEvent("keydown", test.isRunning, take("press"));
  useWindowEvent("keyup", test.isRunning, take("release"));
  // The releases go to another window then, and the keys would seem stuck.
  useWindowEvent("blur", test.isRunning, (event) => {
    for (const value of held.current) test.add({ type: "release", ms: event.timeStamp, value });
    held.current.clear();
  });
  return held.current;
}

/** A step that asks for a press waits this long before it takes a held button to be stuck. */
export const letGoWithinMs = 10_000;

/** Runs `action` once `delayMs` has been set for that long. A new `restart` starts the wait anew. */
export function useAfter(delayMs: number | false, action: () => void, restart?: unknown): void {
  const latest = useRef(action);
  latest.current = action;
  useEffect(() => {
    const timer = delayMs === false ? undefined : setTimeout(() => latest.current(), delayMs);
    return () => clearTimeout(timer);
  }, [delayMs, restart]);
}
