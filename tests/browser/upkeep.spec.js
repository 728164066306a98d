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
  const notes = panel(page, "Log what you did");
  await expect(notes).toContainText("It helped.");
  await notes.getByRole("radio", { name: "Wheel sensor replaced" }).check();
  await notes.getByRole("textbox").fill(markup);
  await notes.getByRole("button", { name: "Log it" }).click();
  await expect(notes.locator(".entry").first()).toContainText(`${markup}Too early to say`);
  await expect(panel(page, "Scroll wheel")).toContainText("Still learning");
  await expect(page.getByRole("link", { name: "See the alert" })).toHaveCount(0);
  await confirm(page, "Delete", "Delete it");
  await expect(notes.locator(".entry")).toHaveCount(1);
  await expect(page.getByRole("link", { name: "See the alert" })).toHaveCount(1);
});

test("the advice and the rated life follow a logged fix", async ({ page, demo }) => {
  await demo.call("PATCH", "/settings", { paused: true });
  await demo.call("PATCH", "/devices/1", { rated_presses: 1e6 });
  await signIn(page, demo, "devices/1/wheel");
  await expect(panel(page, "Scroll wheel")).toContainText("the fault has come back");
  await page.getByRole("button", { name: "Log it" }).click();
  await expect(panel(page, "Scroll wheel")).toContainText("cannot show whether that helped");
  expect(await demo.get("/devices/1/notes")).toHaveLength(2);

  await page.getByRole("link", { name: "Left button", exact: true }).press("Enter");
  await page.getByRole("radio", { name: "Switch replaced" }).check();
  await page.getByRole("button", { name: "Log it" }).click();
  await expect(panel(page, "Rated life")).toContainText("0 of 1,000,000 presses since the switch");
});

test("a warranty that makes no sense is refused", async ({ page, demo }) => {
  await signIn(page, demo, "devices/2");
  for (const [label, value] of [
    ["Purchase date", "0024-01-31"],
    ["Warranty, in months", "200"],
  ]) {
    await page.getByLabel(label).fill(value);
    expect(await page.getByLabel(label).evaluate((input) => input.checkValidity())).toBe(false);
  }
  const { json } = await demo.request("PATCH", "/devices/2", { purchased_on: "1971-01-01" });
  expect(json.detail).toContain("before 1990");
});

test("erasing names the copies that it cannot reach", async ({ page, detent }) => {
  await detent.start();
  const { written } = await detent.json(["backup", `${detent.home}/elsewhere.db`]);
  await detent.json(["backup"]);
  await signIn(page, detent, "privacy");
  await page.getByRole("button", { name: "Erase everything…" }).click();
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText([written]);
});

test("entries are merged, replaced and forgotten after asking", async ({ page, demo }) => {
  await signIn(page, demo, "devices/2");
  await confirm(page, "Forget…", "Cancel");
  await confirm(page, "This is a new mouse…", "Start afresh");
  await expect(panel(page, "Trend")).toContainText("no use in this period");
  await panel(page, "Scroll wheel").getByText("Details").press("Enter");
  await expect(fact(page, "Notches so far")).toHaveText("0");
  await confirm(page, "Merge…", "Merge them");
  await expect(page.getByLabel("The other entry")).toHaveValue("");
  await page.getByLabel("The other entry").selectOption("1");
  await page.getByRole("button", { name: "Merge them" }).press("Enter");
  await expect(panel(page, "Scroll wheel")).toContainText("Worn");

  await page.goto(`${demo.url}/#/devices/2`);
  await expect(panel(page, "Scroll wheel")).toContainText(
    "cannot read the wheel now. The last score was 100",
  );
  await confirm(page, "Forget…", "Forget it");
  await expect(page.getByRole("article")).toHaveCount(3);
});

test("a shorter period says what it deletes, and asks first", async ({ page, demo }) => {
  await signIn(page, demo, "settings");
  await page.getByLabel("Days to keep the trend").fill("30");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText([
    /^[\d,]{3,} daily counts/,
  ]);
  await page.getByRole("button", { name: "Cancel" }).click();
  expect((await demo.get("/settings")).keep_daily_counts_days).toBeNull();
  await confirm(page, "Save", "Delete it");
  await expect(page.getByText("Saved.")).toBeVisible();
  await page.getByText("Advanced").press("Enter");
  const others = panel(page, "Days to keep other data");
  await others.getByLabel("Hourly counts").fill("");
  await others.getByRole("button", { name: "Save" }).press("Enter");
  await expect(others).toContainText("Saved.");
  expect(await demo.get("/settings")).toMatchObject({
    keep_daily_counts_days: 30,
    keep_hourly_counts_days: null,
  });
  expect((await demo.get("/devices/1/trend?range=all")).points.length).toBeLessThanOrEqual(33);
});

test("one click saves a report that stands alone", async ({ page, demo }, testInfo) => {
  await demo.call("PATCH", "/devices/1", { name: markup });
  await signIn(page, demo, "alerts/2");
  const alert = await demo.get("/alerts/2");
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
    "Connection",
    "Method",
  ]);
  await expect(page.getByRole("figure")).toHaveCount(24);
  const { escalated_at } = alert;
  await expect(page.getByRole("row", { name: /got worse: worn/ })).toContainText(
    new Date(escalated_at).toLocaleDateString("en-US", { dateStyle: "medium" }),
  );
  await expect(page.locator(".line").first()).toHaveCSS("stroke", "rgb(53, 87, 212)");
  expect(requests).toHaveLength(1);
  await expectAccessible(page);
  await page.pdf({ path: testInfo.outputPath("report.pdf"), format: "A4" });
});
