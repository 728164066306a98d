import { pathToFileURL } from "node:url";
import { expect, expectAccessible, fact, panel, signIn, test } from "../support/dashboard.js";

const markup = `</title><img src=x onerror="throw 1"> & 鼠`;

async function confirm(page, button, answer) {
  await page.getByRole("button", { name: button, exact: true }).first().click();
  await page.getByRole("dialog").getByRole("button", { name: answer }).click();
}

test("a device is renamed and given a warranty, and the name stays text", async ({
  page,
  demo,
}) => {
  await signIn(page, demo, "devices/2");
  const form = panel(page, "Name and warranty");
  await form.getByLabel("Name").fill(markup);
  await form.getByLabel("Purchase date").fill("2020-01-31");
  await form.getByLabel("Warranty, in months").fill("25");
  await form.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(markup);
  await expect(fact(page, "Warranty until")).toHaveText("Feb 28, 2022");
});

test("repairs are logged with their effect, and a new encoder closes the alert", async ({
  page,
  demo,
}) => {
  await signIn(page, demo, "devices/1");
  const notes = panel(page, "Repairs and notes");
  await expect(notes).toContainText("It helped.");
  await notes.getByRole("radio", { name: "Encoder replaced" }).check();
  await notes.getByRole("textbox").fill(markup);
  await notes.getByRole("button", { name: "Log it" }).click();
  await expect(notes.locator(".entry").first()).toContainText(`${markup}Too early to say`);
  await expect(panel(page, "Scroll wheel")).toContainText("Learning");
  await expect(page.getByRole("link", { name: /The wheel is worn/ })).toHaveCount(0);
  await confirm(page, "Delete", "Delete it");
  await expect(notes.locator(".entry")).toHaveCount(1);
});

test("entries are merged, replaced and forgotten after asking", async ({ page, demo }) => {
  await signIn(page, demo, "devices/2");
  await confirm(page, "Forget…", "Cancel");
  await confirm(page, "This is a new mouse…", "Start afresh");
  await expect(fact(page, "Lifetime notches")).toHaveText("0");
  await expect(panel(page, "Trend")).toContainText("no use in this period");
  await confirm(page, "Merge…", "Merge them");
  await expect(panel(page, "Scroll wheel")).toContainText("Worn");

  await page.goto(`${demo.url}/#/devices/2`);
  await expect(panel(page, "Scroll wheel")).toContainText(
    "cannot hear the wheel now. The last score was 100",
  );
  await confirm(page, "Forget…", "Forget it");
  await expect(page.getByRole("article")).toHaveCount(3);
});

test("retention is a setting", async ({ page, demo }) => {
  await signIn(page, demo, "settings");
  await page.getByLabel("Daily counts and worst strokes").fill("30");
  await page.getByLabel("Hourly counts").fill("");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("Saved.")).toBeVisible();
  expect(await demo.get("/settings")).toMatchObject({
    keep_daily_counts_days: 30,
    keep_hourly_counts_days: null,
  });
  expect((await demo.get("/devices/1/trend?range=all")).points.length).toBeLessThanOrEqual(33);
});

test("one click saves a report that stands alone", async ({ page, demo }, testInfo) => {
  await demo.call("PATCH", "/devices/1", { name: markup });
  await signIn(page, demo, "alerts/2");
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save warranty report" }).click();
  const file = testInfo.outputPath("report.html");
  await (await download).saveAs(file);
  await page.goto("about:blank");
  await demo.stop();

  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  await expect(page).toHaveTitle(`Wear report: ${markup}`);
  await expect(page.getByText("Simulated data")).toBeVisible();
  await expect(fact(page, "Serial number")).toHaveText("SIMULATED-1");
  await expect(page.getByRole("heading", { level: 2 })).toHaveText([
    "Device",
    "Findings",
    "Scroll wheel",
    "Left button",
    "Method",
  ]);
  await expect(page.getByRole("figure")).toHaveCount(16);
  await expect(page.locator(".line").first()).toHaveCSS("stroke", "rgb(53, 87, 212)");
  expect(requests).toHaveLength(1);
  await expectAccessible(page);
  await page.pdf({ path: testInfo.outputPath("report.pdf"), format: "A4" });
});
