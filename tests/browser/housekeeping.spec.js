// Merging, retiring, importing and their mishaps. All devices are simulated.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, expectAccessible, fact, panel, signIn, test } from "../support/dashboard.js";
import { root } from "../support/detent.js";

const press = (page, name) => page.getByRole("button", { name, exact: true }).press("Enter");

test("the merge's dialog shows what the merge then gives", async ({ page, demo }, info) => {
  await demo.call("POST", "/devices/2/notes", { kind: "cleaned" });
  await demo.call("PATCH", "/devices/2", { name: "Travel", muted: true });
  await signIn(page, demo);
  await expect(page.getByRole("article").filter({ hasText: "Travel" })).toContainText("Muted");
  await page.goto(`${demo.url}/#/devices/1`);
  await press(page, "Merge…");
  await page.getByLabel("The other entry").selectOption("2");
  const dialog = page.getByRole("dialog");
  await expect(fact(dialog, "Name")).toHaveText("Simulated office mouse");
  await expect(fact(dialog, "State")).toHaveText("Worn");
  await expect(fact(dialog, "Muted")).toHaveText("No");
  await expectAccessible(page);
  await page.screenshot({ path: info.outputPath("merge.png") });
  await press(page, "Merge them");
  await expect(page.getByText('had the name "Travel"')).toBeVisible();
  const merged = await demo.get("/devices/1");
  expect(merged).toMatchObject({ name: "Simulated office mouse", muted: false });
  expect(merged.health[0].state).toBe("worn");
  expect((await demo.get("/alerts/2")).status).toBe("open");
});

test("a controller that stayed is not retired, and one that was can be brought back", async ({
  page,
  demo,
}, info) => {
  const before = await demo.get("/devices/4");
  const openAlerts = async () =>
    (await demo.get("/alerts")).filter(({ closed_at }) => !closed_at).map(({ id }) => id);
  const openBefore = await openAlerts();
  await demo.call("POST", "/checkups", { kind: "controller", device_id: 4, batch: 1, steps: [] });
  expect((await demo.call("POST", "/devices/4/next", { batch: 1 })).device_id).toBe(4);

  const { id } = await demo.call("POST", "/devices/4/replace");
  await demo.call("PATCH", `/devices/${id}`, { name: "Shelf 2" });
  await signIn(page, demo, "devices/4/left_stick");
  await press(page, "Bring it back…");
  await page.getByLabel("It was the same device").check();
  await page.screenshot({ path: info.outputPath("restore.png") });
  await press(page, "Bring it back");
  await expect(page.getByText('had the name "Shelf 2"')).toBeVisible();
  expect(await demo.get("/devices/4")).toMatchObject({ retired: false, health: before.health });
  expect(await openAlerts()).toEqual(openBefore);
});

test("a check-up asks before it retires an older entry", async ({ page, demo }, info) => {
  // The demo's devices cannot be unplugged, so the daemon's answer is stood in for.
  const asked = [];
  await page.route("**/next", (route) => {
    asked.push(route.request().postDataJSON().retire);
    return route.fulfill({ json: { device_id: 4, ask: asked.length === 1 } });
  });
  await signIn(page, demo, "checkup");
  await page.getByLabel("It is new to this computer").check();
  await press(page, "A controller");
  await expect(page.getByRole("dialog")).toContainText("“Simulated controller”");
  await page.screenshot({ path: info.outputPath("ask.png") });
  await press(page, "Yes, it is another");
  await expect.poll(() => asked).toEqual([undefined, true]);
});

test("an import keeps scores and the simulated mark, and says what it left out or does not know", async ({
  page,
  demo,
}, info) => {
  const file = join(demo.home, "history.json");
  writeFileSync(file, JSON.stringify(await demo.get("/export")));
  const { health } = await demo.get("/devices/4");
  await demo.stop();
  await demo.start();
  await demo.call("PATCH", "/settings", { keep_daily_counts_days: 30 });
  await signIn(page, demo, "settings");
  await page.route("**/import", (route) => route.abort(), { times: 1 });
  await page.locator("[type=file]").setInputFiles(file);
  await expect(page.getByRole("alert")).toContainText("may or may not have been imported");
  await page.locator("[type=file]").setInputFiles(file);
  const transfer = panel(page, "Export and import");
  await expect(transfer).toContainText(/Left out daily counts: [\d,]{5,} because your settings/);
  await transfer.screenshot({ path: info.outputPath("import.png") });
  expect((await demo.run(["import", file])).stdout).toContain("Left out daily counts");

  const controller = (await demo.get("/devices")).find(({ name }) => /Simulated con/.test(name));
  expect(controller.health.map(({ score }) => score)).toEqual(health.map(({ score }) => score));
  await page.goto(`${demo.url}/#/devices/${controller.id}`);
  await expect(page.getByText("Simulated data")).toBeVisible();
});

test("a file that is no recording is called what it is, wherever it is dropped", async ({
  page,
  detent,
}) => {
  await signIn(page, await detent.start(), "analyze");
  const session = await page.context().newCDPSession(page);
  async function dropBesideTheBox(...files) {
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"])
      await session.send("Input.dispatchDragEvent", { type, x: 5, y: 200, data });
  }
  await expect(page.getByLabel("Paste the output here")).toBeVisible();
  const recording = join(root, "tests/cases/worn-wheel.csv");
  await dropBesideTheBox(recording, recording);
  await expect(page.getByText("Results for “worn-wheel.csv”")).toBeVisible();
  await expect(page.getByText("left out 1 other file")).toBeVisible();
  await dropBesideTheBox(join(root, "tests/cases"));
  await expect(page.getByRole("alert")).toContainText("is a folder");
  for (const [content, cause] of [
    [gzipSync(readFileSync(recording)), "it is compressed"],
    [JSON.stringify(await detent.get("/export")), "a history that Detent exported"],
    [readFileSync(join(root, "docs/dashboard.png")), "it is not text"],
    [Buffer.from("PK\x03\x04"), "it is compressed"],
  ]) {
    const file = { name: "given", mimeType: "text/plain", buffer: Buffer.from(content) };
    await page.locator("[type=file]").setInputFiles(file);
    await expect(page.getByRole("alert")).toContainText(cause);
  }
});

test("the sign-in page catches up when the daemon is back", async ({ page, detent }) => {
  const { url, port } = await detent.start();
  await page.goto(url);
  await page.getByLabel("Sign-in link").fill(detent.link);
  await detent.stop();
  await press(page, "Sign in");
  await expect(page.getByText("will catch up")).toBeVisible();
  await detent.start(["--port", String(port)]);
  await expect(page.getByLabel("Sign-in link")).toBeVisible();
});
