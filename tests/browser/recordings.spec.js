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
  await page.getByRole("button", { name: "Analyze" }).click();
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
  await page.getByRole("button", { name: "Analyze" }).click();
  await expect(page.getByRole("alert")).toContainText("line 2");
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
  await expect(panel(page, "Export and import")).toContainText("4 alerts, 1 note");
  await page.locator("[type=file]").setInputFiles(file);
  await expect(panel(page, "Export and import")).toContainText("All of it was here already.");
});
