import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, panel, signIn, test } from "../support/dashboard.js";

test("start at login is offered on the first run, and is the desktop's own entry", async ({
  page,
  detent,
}) => {
  const entry = join(detent.home, ".config/autostart/org.detent.Detent.desktop");
  await signIn(page, await detent.start());
  const box = page.getByLabel("Start Detent when I log in");
  await expect(box).not.toBeChecked(); // it is not installed
  await box.check();
  await expect.poll(() => existsSync(entry)).toBe(true);
  expect(readFileSync(entry, "utf8")).toMatch(/\nExec=.*detent"? start --no-browser\n/);

  writeFileSync(entry, "Hidden=true\n", { flag: "a" });
  await page.goto(`${detent.url}/#/settings`);
  await expect(box).not.toBeChecked();
  await box.check();
  await expect.poll(() => readFileSync(entry, "utf8")).not.toContain("Hidden");
  await page.reload();
  await box.uncheck();
  await expect.poll(() => existsSync(entry)).toBe(false);
});

test("a test notification that the desktop does not take says so", async ({ page, detent }) => {
  await signIn(page, await detent.start(), "settings");
  await page.getByRole("button", { name: "Send a test notification" }).click();
  await expect(page.getByRole("alert")).toContainText("did not take the notification");
});

test("pausing, ignoring and sensitivity take effect at once", async ({ page, demo }) => {
  await signIn(page, demo, "settings");
  await page.getByLabel("Low").click();
  await expect(page.getByText("twice the usual evidence")).toBeVisible();
  await panel(page, "Devices to ignore").getByLabel("Simulated office mouse").check();
  await expect.poll(async () => (await demo.get("/devices/1")).capture).toBe("ignored");
  await page.getByLabel("Pause watching").check();
  await expect(page.getByText("Paused: nothing is recorded")).toBeVisible();
  expect(await demo.get("/settings")).toMatchObject({ paused: true, sensitivity: "low" });

  await page.getByRole("link", { name: "Overview" }).click();
  await expect(page.locator(".capture")).toHaveText(["Connected", "Paused", "Paused", "Ignored"]);
  await expect(page.getByText("Healthy", { exact: true })).toHaveCount(0);
});

test("the privacy page shows what is stored, and that erasing removes it", async ({
  page,
  demo,
}) => {
  await signIn(page, demo, "privacy");
  const rows = (what) => page.getByRole("row", { name: what }).getByRole("cell").nth(1);
  await expect(rows("Your notes")).toHaveText("1");
  await page.getByRole("button", { name: "Erase everything…" }).click();
  await page.getByRole("button", { name: "Erase it all" }).click();
  await expect(rows("Your notes")).toHaveText("0");
  await expect(rows("Alerts, and")).toHaveText("0");
});

test("a sign-in link can lead to a page", async ({ page, demo }) => {
  await page.goto(`${demo.link}&page=tests/wheel`);
  await expect(page.getByRole("heading", { name: "Wheel test" })).toBeVisible();
});

test("without a tray, the settings say why, pause repair and quit", async ({ page, demo }) => {
  const args = demo.daemon.child.spawnargs.slice(4);
  await demo.stop();
  await demo.start(args, []);
  await demo.call("PATCH", "/devices/1/repair", { on: true });
  const isPaused = async () => (await demo.get("/devices/1")).repair.paused;
  await signIn(page, demo, "settings");
  await expect(
    page.getByText("There is no tray icon because there is no session bus"),
  ).toBeVisible();
  await page.getByLabel("Pause repair for an hour").check();
  await expect.poll(isPaused).toBe(true);

  await page.goto(`${demo.url}/#/devices/1/wheel`);
  await page.getByRole("button", { name: "End the pause" }).press("Enter");
  await expect(page.getByRole("button", { name: "Pause for an hour" })).toBeVisible();
  expect(await isPaused()).toBe(false);

  await page.goto(`${demo.url}/#/settings`);
  await page.getByRole("button", { name: "Quit Detent" }).press("Enter");
  await page.getByRole("button", { name: "Quit", exact: true }).click();
  expect((await demo.daemon.ended).status).toBe(0);
  await expect(page.getByRole("alert")).toContainText("Start it with");
});
