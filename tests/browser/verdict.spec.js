// Every page shows the daemon's verdict and next step. All devices are simulated.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  expect,
  expectAccessible,
  expectFits,
  fact,
  panel,
  signIn,
  test,
} from "../support/dashboard.js";
import { root } from "../support/detent.js";

async function report(page) {
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save warranty report" }).click();
  return readFileSync(await (await download).path(), "utf8");
}

test("a dead button is on the card, the alert, the guide and the report, with one next step", async ({
  page,
  demo,
}) => {
  const sheet = await demo.call("POST", "/checkups", {
    kind: "mouse",
    device_id: 2,
    batch: 1,
    steps: [{ dead: "middle" }],
  });
  const alert = (await demo.get("/alerts")).find(({ part }) => part === "middle");
  await demo.call("PATCH", `/alerts/${alert.id}`, { status: "snoozed" });
  await signIn(page, demo);
  await expect(page.getByRole("article").first()).toContainText("FailingMiddle button");
  for (const path of ["", "devices/2", `results/${sheet.id}`, `alerts/${alert.id}`]) {
    await page.goto(`${demo.url}/#/${path}`);
    await expect(page.getByText(sheet.answer.next_step)).toBeVisible();
    await expect(page.getByRole("button", { name: "Set up repair" })).toHaveCount(0);
    await expect(page.getByRole("link", { name: "See how to fix it" })).toHaveAttribute(
      "href",
      "#/fix/middle/2/button_dead",
    );
  }
  await expectAccessible(page);
  expect((await demo.run(["status"])).stdout).toContain(sheet.answer.next_step);

  await page.getByRole("link", { name: "See how to fix it" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(
    "Fix a button that does not answer",
  );
  await expect(page.getByRole("button", { name: "Set up repair" })).toHaveCount(0);
  const file = await report(page);
  expect(file).toMatch(
    /<h2>Middle button<.*What the test found.*The middle button does not answer/s,
  );
  expect(file).toContain("The fault is still there");
  expect(file).not.toContain("Snoozed");

  await page.getByRole("button", { name: "Log it" }).click();
  await page.goto(`${demo.url}/#/`);
  await expect(panel(page, "How things stand")).toContainText(
    "Take the check-up to see whether that helped.",
  );
});

test("every fault in the daemon's table has its guide", async ({ page, detent }) => {
  const table = readFileSync(join(root, "daemon/wear/faults.cpp"), "utf8");
  const named = new Set([...table.matchAll(/\.guide = "(\w+)"/g)].map(([, name]) => name));
  await signIn(page, await detent.start(), "fix");
  const links = page.getByRole("navigation", { name: "Guides" }).getByRole("link");
  await expect(links.first()).toBeVisible();
  expect(await links.evaluateAll((all) => all.map(({ href }) => href.split("/").at(-1)))).toEqual(
    expect.arrayContaining([...named]),
  );
  await page.setViewportSize({ width: 380, height: 800 });
  await page.getByRole("link", { name: "Dead key" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(
    "Fix a key that does not answer",
  );
  await expectFits(page);
});

test("Analyze gives one answer, with a stick's figures and a grade only for a test", async ({
  page,
  detent,
}) => {
  const choose = (name) =>
    page.locator("[type=file]").setInputFiles(join(root, "tests/cases", name));
  await signIn(page, await detent.start(), "analyze");
  await choose("worn-wheel.csv");
  const result = panel(page, "The recorded device");
  await expect(result).toContainText("The wheel is failing");
  await expect(result).not.toContainText(/grade/i);
  await page.getByLabel("deliberate wheel test").check();
  await expect(fact(result, "Grade")).toHaveText("F");
  await expect(result.locator(".ring")).toHaveCount(1);

  await choose("off-centre-stick.evtest");
  const figure = await fact(page, "Dead zone to set").first().textContent();
  await expect(page.getByText(`A dead zone of ${figure} hides the drift`)).toBeVisible();
  await page.getByRole("link", { name: "See how to fix it" }).click();
  await expect(panel(page, "2. Hide it with a dead zone")).toContainText(
    new RegExp(`to enter is ${figure}.*In Steam.*On Linux`),
  );
});

test("a click test's figure agrees with its rank", async ({ page, detent }) => {
  await detent.start();
  const { id } = await detent.call("POST", "/tests", { kind: "clicks", variant: "10s" });
  const presses = Array.from({ length: 100 }, (_, i) => ({
    type: "press",
    ms: 99 * i + ((i * i) % 23),
  }));
  await detent.call("POST", `/tests/${id}/samples`, {
    now_ms: 10_003,
    samples: [...presses, { type: "end", ms: 10_003, value: 0.1 }],
  });
  const result = await detent.call("POST", `/tests/${id}/finish`);
  await signIn(page, detent, `results/${result.id}`);
  await expect(panel(page, "Score")).toContainText("10.00 CPSDiamond III");

  // An earlier release divided by the time until the page had noticed the end.
  const history = await detent.get("/export");
  const [old] = history.results;
  Object.assign(old, { at: "2020-01-01T00:00:00Z", value: 100 / 10.003 });
  Object.assign(old.readings.browser, { seconds: 10.003, cps: old.value, cpm: 60 * old.value });
  Object.assign(old.readings.browser.standing, {
    title: "Platinum I",
    next_title: "Diamond III",
    next_cps: 10,
  });
  await detent.call("POST", "/import", history);
  await page.goto(`${detent.url}/#/tests/clicks?variant=10s`);
  await expect(fact(page, "Best")).toHaveText("10.00 CPS");
  await panel(page, "History, 10 s").getByRole("link").last().click();
  await expect(panel(page, "Score")).toContainText("9.99 CPSPlatinum I");
  await expect(fact(page, "Seconds")).toHaveText("10.003");
});

test("a quick screen is copied without a grade, and goes when it is deleted", async ({
  page,
  context,
  detent,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await signIn(page, await detent.start(), "tests/wheel?variant=free");
  await page.getByRole("button", { name: "Start" }).press("Enter");
  await page.mouse.wheel(0, 120);
  await expect(fact(page, "Events")).toHaveText("1");
  await page.getByRole("button", { name: "Finish" }).press("Enter");
  await page.getByRole("button", { name: "Copy the result" }).click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /no verdict.*Grade: None/s,
  );
  await page.getByRole("button", { name: "Delete", exact: true }).click();
  await page.getByRole("button", { name: "Delete it" }).press("Enter");
  await expect(panel(page, "From the browser")).toHaveCount(0);
});
