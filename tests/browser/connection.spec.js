// The connection, the battery and freezes, on the demo's simulated devices.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, expectAccessible, fact, panel, signIn, test } from "../support/dashboard.js";
import { root } from "../support/detent.js";

test("a failing cable has an alert, evidence, a guide for cables and a watch", async ({
  page,
  demo,
}) => {
  await signIn(page, demo);
  await expect(page.getByText(/Battery \d+%/)).toBeVisible();
  await page.getByRole("link", { name: /^Alerts/ }).press("Enter");
  await page.getByRole("link", { name: /The connection drops out now and then/ }).click();
  await expect(panel(page, "The interruptions that caused it")).toContainText(/Gone for \d\.\d s/);
  await page.getByRole("link", { name: "See how to fix it" }).click();
  await expect(page.getByText(/^Bend the cable gently/)).toBeVisible();
  await expect(page.getByText(/Keep USB 3 plugs/)).toHaveCount(0);

  const watch = panel(page, "Watch for stutter");
  await watch.getByRole("button", { name: "Watch for ten minutes" }).click();
  await expect(watch).toContainText("Watching for 10 minutes");
  await page.goto(`${demo.url}/#/tests/polling`);
  await expectAccessible(page);
  await watch.getByRole("button", { name: "Stop watching" }).press("Enter");
  await expect(watch).toContainText("The last watch");
  expect((await demo.get("/stutter-watch")).running).toBeNull();

  await page.goto(`${demo.url}/#/fix/connection/2`);
  await expect(page.getByText(/Keep USB 3 plugs/)).toBeVisible();
  await page.goto(`${demo.url}/#/devices/2`);
  await expect(panel(page, "Battery").locator("rect")).toHaveCount(30);
  expect((await demo.get("/devices/2/battery")).length).toBeGreaterThan(30);
});

test("battery levels survive an export and an import", async ({ demo }) => {
  const levels = await demo.get("/devices/2/battery");
  const history = await demo.get("/export");
  await demo.stop();
  const detent = await demo.start();
  await detent.call("POST", "/import", history);
  const moved = (await detent.get("/devices")).find(({ name }) => name.includes("travel"));
  expect(await detent.get(`/devices/${moved.id}/battery`)).toEqual(levels);
  expect(moved.battery.percent).toBe(levels.at(-1).percent);
});

test("Analyze shows freezes, a kernel log's drop-outs and triggers", async ({ page, demo }) => {
  await signIn(page, demo, "analyze");
  async function analyze(name) {
    await page.getByRole("textbox").fill(readFileSync(join(root, "tests/cases", name), "utf8"));
    await page.getByRole("button", { name: "Analyze", exact: true }).press("Enter");
  }
  await analyze("freezes.csv");
  await expect(fact(page, "Longest freeze")).toHaveText("122 ms");
  await expect(page.getByRole("img", { name: /^Freezes in ms/ }).locator("rect")).toHaveCount(3);
  await analyze("reconnects.dmesg");
  await expect(panel(page, "Test Mouse")).toContainText("dropped off 6 times, about 2.2 s apart");
  await analyze("trigger-rests-high.evtest");
  await expect(panel(page, "Test Gamepad")).toContainText("The right trigger does not come back");
});
