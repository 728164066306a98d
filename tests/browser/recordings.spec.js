import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, expectAccessible, panel, signIn, test } from "../support/dashboard.js";
import { root } from "../support/detent.js";

const caseText = (name) => readFileSync(join(root, "tests/cases", name), "utf8");

test("a pasted, dropped or chosen recording gets a verdict with its evidence", async ({
  page,
  detent,
}, info) => {
  await signIn(page, await detent.start(), "analyze");
  const box = page.getByLabel("Paste the output here");
  await box.fill(`# device: <img src=x>\n${caseText("worn-wheel.csv")}`);
  await page.getByRole("button", { name: "Analyze" }).press("Enter");
  await expect(panel(page, "<img src=x>")).toContainText(
    "would have raised an alert after 40 notches",
  );
  await expect(page.getByRole("figure")).toHaveCount(8);
  await expectAccessible(page);
  await page.screenshot({ path: info.outputPath("analyze.png"), fullPage: true });

  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "log.txt"));
    return transfer;
  }, caseText("two-devices.debug-events"));
  await box.dispatchEvent("drop", { dataTransfer });
  await expect(panel(page, "event25")).toContainText("4 notches cannot show that it is healthy");

  await page.locator("[type=file]").setInputFiles(join(root, "tests/cases/key-chatter.evtest"));
  await expect(page.getByRole("row", { name: "Space" })).toContainText("2");

  await box.fill("0,wheel,120\n1,wheel,up");
  await page.getByRole("button", { name: "Analyze" }).press("Enter");
  await expect(page.getByRole("alert")).toContainText("line 2");
});

test("the page names its file, and never shows an earlier one's verdict", async ({
  page,
  detent,
}) => {
  await signIn(page, await detent.start(), "analyze");
  const choose = (name) =>
    page.locator("[type=file]").setInputFiles(join(root, "tests/cases", name));
  const verdicts = page.getByRole("main").getByRole("heading", { level: 2 });

  // The answer for the first file is held back until the second has had its own.
  const held = new Promise((resolve) => page.route("**/analyze", resolve, { times: 1 }));
  await choose("worn-wheel.csv");
  const first = await held;
  await expect(page.getByText("Reading “worn-wheel.csv”")).toBeVisible();
  await choose("key-chatter.keyd");
  await expect(page.getByText("Results for “key-chatter.keyd”")).toBeVisible();
  const answered = page.waitForEvent("requestfinished", (request) => request === first.request());
  await first.continue();
  await answered;
  await page.screenshot({ path: test.info().outputPath("keyd.png"), fullPage: true });
  await expect(verdicts).toHaveText(["Test Keyboard"]);

  await choose("no-times.xinput");
  await expect(page.getByRole("alert")).toContainText(/“no-times.xinput”.*no times/);
  await expect(verdicts).toHaveCount(0);
  await page.screenshot({ path: test.info().outputPath("refused.png"), fullPage: true });

  await choose("part-of-a-notch.evtest");
  await expect(page.getByText("moved less than a notch")).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.screenshot({ path: test.info().outputPath("part.png"), fullPage: true });
  await page.getByLabel("Paste the output here").fill("0,wheel,120");
  await expect(verdicts).toHaveCount(0);
});

test("the history is saved from the settings, and comes back after erasing", async ({
  page,
  demo,
}) => {
  await signIn(page, demo, "settings");
  const saved = page.waitForEvent("download");
  await page.getByRole("button", { name: "History", exact: true }).click();
  const file = await (await saved).path();
  await demo.call("DELETE", "/stored");
  await page.locator("[type=file]").setInputFiles(file);
  await expect(panel(page, "Export and import")).toContainText("6 alerts, 1 note");
  await page.locator("[type=file]").setInputFiles(file);
  await expect(panel(page, "Export and import")).toContainText("All of it was here already.");
});
