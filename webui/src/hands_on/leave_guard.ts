import { useLayoutEffect } from "preact/hooks";

const guard = "stay";

/** After a reload, the entry that was added below can still be the current one. */
export function isOnGuardEntry(): boolean {
  return history.state === guard;
}

/**
 * While `isOn`, the mouse's back and forward buttons do not leave the page. A page cannot cancel
 * them in every browser, so it adds a history entry for "back" to use up, and adds it again each time.
 */
export function useLeaveGuard(isOn: boolean): void {
  useLayoutEffect(() => {
    if (!isOn) return;
    const address = location.href;
    const addEntry = () => {
      if (location.href === address && history.state !== guard) history.pushState(guard, "");
    };
    addEntry();
    addEventListener("popstate", addEntry);
    return () => {
      removeEventListener("popstate", addEntry);
      if (history.state === guard) history.back();
    };
  }, [isOn]);
}
