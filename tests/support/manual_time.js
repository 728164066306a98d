// A page's clock that moves only when the test says so, however busy the computer is.
//
// Playwright's own paused clock would also stop the short timers with which the page draws itself
// and keeps its test alive in the daemon. Here those run in real time, and only the waits that a
// user would notice are manual.
import { expect } from "./dashboard.js";

function replaceClock() {
  const shortestManualMs = 500;
  const { setTimeout, clearTimeout, requestAnimationFrame } = window;
  const waits = new Map();
  let now = performance.now();

  performance.now = () => now;
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => now });
  window.requestAnimationFrame = (draw) => requestAnimationFrame(() => draw(now));
  window.setTimeout = (action, ms = 0) => {
    if (ms < shortestManualMs) return setTimeout(action, ms);
    const id = setTimeout(() => {});
    waits.set(id, { action, due: now + ms });
    return id;
  };
  window.clearTimeout = (id) => {
    waits.delete(id);
    clearTimeout(id);
  };

  window.manualTime = {
    async pass(ms) {
      // The page first gets a frame in which to see what has just happened.
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      now += ms;
      for (const [id, { action, due }] of waits) if (due <= now && waits.delete(id)) action();
    },
    async passIfWaiting(ms) {
      if ([...waits.values()].some(({ due }) => due <= now + ms)) await this.pass(ms);
    },
  };
}

/** Call it before the page is opened. */
export function useManualTime(page) {
  return page.addInitScript(replaceClock);
}

export function passTime(page, ms) {
  return page.evaluate((length) => window.manualTime.pass(length), ms);
}

/** Lets the page's short pauses end until it shows the target. Its long waits do not run out. */
export async function expectAfterPause(page, target) {
  const longestPauseMs = 1500;
  await expect(async () => {
    if (!(await target.isVisible()))
      await page.evaluate((ms) => window.manualTime.passIfWaiting(ms), longestPauseMs);
    await expect(target).toBeVisible({ timeout: 100 });
  }).toPass({ intervals: [0], timeout: 30_000 });
  await passTime(page, 0);
}
