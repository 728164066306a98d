import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, expectAccessible, expectFits, signIn, test } from "../support/dashboard.js";

/** An analysis repeats the report's line for each part, with its score. */
function expectToRepeat(analysed, device) {
  const said = analysed.notes.filter((note) => note.startsWith("The report says: "));
  expect(said).toHaveLength(device.health.length);
  for (const [place, { score }] of device.health.entries())
    if (score !== null) expect(said[place]).toContain(`${score}`);
}

test("an alert leads to a report that is read, saved and judged again", async ({
  page,
  demo,
  context,
}, info) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const alert = (await demo.get("/alerts")).find((one) => one.part === "wheel" && !one.closed_at);
  const device = await demo.get(`/devices/${alert.device_id}`);
  await signIn(page, demo, `alerts/${alert.id}`);
  await page.getByRole("link", { name: "Report a wrong verdict" }).click();
  const shown = page.locator("pre");
  await expect(shown).toContainText("Simulated data");
  await expect(shown).toContainText(device.identities[0].model);
  await expect(shown).toContainText("more rows like these");
  await expectAccessible(page);
  await expectFits(page);
  await page.screenshot({ path: info.outputPath("report.png"), fullPage: true });

  const saving = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save the report" }).press("Enter");
  const file = await (await saving).path();
  expect(readFileSync(file, "utf8")).not.toContain(demo.home);
  const [analysed] = (await demo.json(["analyze", file])).devices;
  expectToRepeat(analysed, device);
  expect(analysed.health.find(({ part }) => part === "wheel").state).toMatch(/noisy|worn|failing/);

  await page.goto(`${demo.url}/#/analyze`);
  await page.locator("[type=file]").setInputFiles(file);
  await page.getByRole("button", { name: "Copy the result" }).press("Enter");
  const copied = () => page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(copied).toBe((await demo.run(["analyze", file])).stdout.trimEnd());

  await page.getByText("Steps to send to someone").press("Enter");
  await page.getByRole("button", { name: "Copy the steps" }).press("Enter");
  await expect.poll(copied).toContain("sudo evtest");
  await page.screenshot({ path: info.outputPath("analyze.png"), fullPage: true });
});

test("a report on all of the demo repeats each device's verdicts, however it was saved", async ({
  demo,
}) => {
  const report = await demo.get("/bug-report");
  const devices = (await demo.get("/devices")).filter(({ retired }) => !retired);
  for (const text of [report, report.replaceAll("\n", ",,\r\n"), report.replace(/^/gm, "> ")]) {
    const again = await demo.json(["analyze", "-"], text);
    expect(again.devices).toHaveLength(devices.length);
    for (const device of devices)
      expectToRepeat(
        again.devices.find(({ name }) => name === device.product),
        device,
      );
  }
});

test("doctor shows a report and writes it, whether or not Detent runs", async ({ detent }) => {
  const file = join(detent.home, "report.txt");
  const stopped = await detent.run(["doctor", "--report", file]);
  expect(stopped.stdout).toContain("Detent is not running.");
  expect(stopped.stdout).toContain(`Wrote ${file}`);
  expect(readFileSync(file, "utf8")).toMatch(/^# Detent bug report\n.*# System: .*Linux/s);

  await detent.start();
  const printed = await detent.run(["doctor", "--report"]);
  expect(printed.stdout).toContain(`# Version: ${(await detent.get("/status")).version}`);
  expect(printed.stdout).not.toContain("not running");

  const nowhere = join(detent.home, "none/report.txt");
  const refused = await detent.run(["doctor", "--report", nowhere]);
  expect([refused.status, existsSync(nowhere)]).toEqual([1, false]);
  expect(refused.stderr).toContain("none");

  const unknown = await detent.run(["doctor", "--report", file, "--device", "Mine"]);
  expect(unknown.stderr).toContain('no device has the name or number "Mine"');
});
