// What is said beside a verdict: that a part recovered, or that a button clicks thrice by design.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, expectAccessible, signIn, test } from "../support/dashboard.js";
import { root } from "../support/detent.js";

/** Simulated clicks: each run is how many there are, and whether they bounce. */
function recordingOf(runs) {
  const rows = ["time_ms,type,value"];
  let ms = 0;
  for (const [count, bounces] of runs) {
    for (let i = 0; i < count; i++) {
      ms += 1000;
      rows.push(`${ms},left,1`, `${ms + 90},left,0`);
      if (bounces) rows.push(`${ms + 98},left,1`, `${ms + 115},left,0`);
    }
  }
  return rows.join("\n");
}

async function analyzeOnPage(page, demo, recording) {
  await signIn(page, demo, "analyze");
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "mouse.csv", mimeType: "text/csv", buffer: Buffer.from(recording) });
}

const clean = (count) => [count, false];
const bouncing = (count) => [count, true];

test("a part that alerted and then recovered is said to have recovered", async ({
  page,
  demo,
}, info) => {
  const button = async (recording) =>
    (await demo.json(["analyze", "-"], recording)).devices[0].health[0];
  const runs = [clean(600), bouncing(5), clean(20_000)];
  const found = await button(recordingOf(runs));
  expect(found).toMatchObject({ state: "healthy", first_alert_at_use: 610 });
  expect(found.recovered_at_use).toBeGreaterThan(610);

  const { stdout } = await demo.run(["analyze", "-"], recordingOf(runs));
  expect(stdout).toContain("Left button: recovered, score");
  expect(stdout).toContain(`It had recovered after ${found.recovered_at_use} presses`);
  expect(stdout).not.toContain("healthy");

  await analyzeOnPage(page, demo, recordingOf(runs));
  await expect(
    page.getByText("Recovered. Detent would have raised an alert after 610"),
  ).toBeVisible();
  await expectAccessible(page);
  await page.screenshot({ path: info.outputPath("recovered.png"), fullPage: true });

  expect((await button(recordingOf([clean(600)]))).recovered_at_use).toBeNull();
  expect((await button(recordingOf([...runs, bouncing(20)]))).recovered_at_use).toBeNull();
});

test("a button that clicks three times by design gets a note, and no alert", async ({
  page,
  demo,
}, info) => {
  const recording = readFileSync(join(root, "tests/cases/triple-click-button.csv"), "utf8");
  const note = "Left button: A button seems to click three times by design";
  const [{ health, notes }] = (await demo.json(["analyze", "-"], recording)).devices;
  expect(health[0]).toMatchObject({ faults: 0, first_alert_at_use: null });
  expect(notes).toContainEqual(expect.stringContaining(note));
  expect((await demo.run(["analyze", "-"], recording)).stdout).toContain(note);

  await analyzeOnPage(page, demo, recording);
  await expect(page.getByText(note)).toBeVisible();
  await page.screenshot({ path: info.outputPath("by-design.png"), fullPage: true });
});

test("the switch test passes such a button, and shows the note", async ({ page, demo }, info) => {
  const rows = readFileSync(join(root, "tests/cases/triple-click-button.csv"), "utf8");
  const samples = [...rows.matchAll(/^([\d.]+),left,(\d)/gm)].map(([, ms, isDown]) => ({
    type: isDown === "1" ? "press" : "release",
    ms: Number(ms),
    value: 0,
  }));
  const { id } = await demo.call("POST", "/tests", { kind: "switches", variant: "free" });
  await demo.call("POST", `/tests/${id}/samples`, { now_ms: samples.at(-1).ms, samples });
  const result = await demo.call("POST", `/tests/${id}/finish`);
  expect(result.readings.browser).toMatchObject({ presses: 200, chatters: 0 });

  await signIn(page, demo, `results/${result.id}`);
  await expect(page.getByText("seems to click three times by design")).toBeVisible();
  await page.screenshot({ path: info.outputPath("switch-test.png"), fullPage: true });
});

test("the device's page and the status show what was learnt of such a button", async ({
  page,
  demo,
}, info) => {
  const history = await demo.get("/export");
  await demo.stop();
  const detent = await demo.start();
  await detent.call("POST", "/import", history);
  await detent.stop();
  // The hand's five numbers, and then three presses, 24 ms apart, seen many times.
  const learnt = "UPDATE judges SET detector_state = '0 0 90 32 0 3 24 20' WHERE part = 'left'";
  execFileSync("sqlite3", [join(detent.folder, "detent.db"), learnt]);
  await detent.start();

  const note = "A button seems to click three times by design";
  expect((await detent.run(["status"])).stdout).toContain(`office mouse": ${note}`);
  const { id } = (await detent.get("/devices")).find(({ name }) => name.includes("office"));
  await signIn(page, detent, `devices/${id}`);
  await page.getByRole("navigation", { name: "Parts" }).getByText("Left button").click();
  await expect(page.getByText(note)).toBeVisible();
  await page.screenshot({ path: info.outputPath("device.png"), fullPage: true });
});
