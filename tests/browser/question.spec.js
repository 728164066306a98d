import { readFileSync } from "node:fs";
import {
  expect,
  expectAccessible,
  expectFits,
  panel,
  scroll,
  signIn,
  test,
} from "../support/dashboard.js";
import { passTime, useManualTime } from "../support/manual_time.js";
import { startWithQuestion } from "../support/question.js";

const question = "Does your wheel sometimes scroll the wrong way?";

test("the overview asks, and no is remembered until it is taken back", async ({ page, detent }) => {
  await signIn(page, await startWithQuestion(detent));
  await expect(page.getByRole("heading", { name: question })).toBeVisible();
  await expect(page.getByText("Unsure", { exact: true })).toBeVisible();
  await expect(page.getByText("Healthy", { exact: true })).toHaveCount(0);
  expect((await detent.run(["status"])).stdout).toContain(question);
  await expectAccessible(page);
  await page.setViewportSize({ width: 360, height: 700 });
  await expectFits(page);

  await page.getByRole("button", { name: "No, that is me" }).click();
  await expect(page.getByRole("heading", { name: question })).toHaveCount(0);
  await page.goto(`${detent.url}/#/devices/1`);
  await expect(page.getByText("You said that it was you")).toBeVisible();
  await page.getByRole("button", { name: "Delete", exact: true }).click();
  await page.getByRole("button", { name: "Delete it" }).click();
  await expect(panel(page, "Scroll wheel")).toContainText(question);
});

test("any part can have a question, with its own page and guide", async ({ page, detent }) => {
  const dragsLetGo = `UPDATE judges SET part = 'left', detector_state = '|6 0 0 4 4 0 500 0 4 90'`;
  await signIn(page, await startWithQuestion(detent, dragsLetGo));
  const asked = "Does the left button sometimes let go while you drag?";
  await expect(page.getByRole("heading", { name: asked })).toBeVisible();
  await page.getByRole("link", { name: "Find out" }).click();
  await expect(page.getByRole("heading", { name: asked, level: 1 })).toBeVisible();
  await expect(page.getByRole("link", { name: "Test it" })).toHaveAttribute("href", /switches/);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Yes", exact: true }).click();
  await expect(page).toHaveURL(/fix\/left/);
  const left = (await detent.get("/devices/1")).health.find(({ part }) => part === "left");
  expect(left.verdict.fault).toMatchObject({ kind: "lets_go", guide: "button_lets_go" });
});

test("a fault that only its owner can confirm is on the trend and in the report", async ({
  page,
  detent,
}) => {
  const today = Math.floor(Date.now() / 86_400_000);
  const scrollsByItself = `UPDATE judges SET faults = 0, detector_state = '|3 0 0 7 7 0 500 0 7 90';
    UPDATE devices SET first_seen = ${(Date.now() - 9 * 86_400_000) * 1000};
    UPDATE evidence SET fault = 'by_itself', day = NULL, alert_id = NULL;
    DELETE FROM shares;
    INSERT INTO daily_counts VALUES (1, 'wheel', ${today - 1}, 900, 0, 0, 0);
    INSERT INTO fault_counts VALUES (1, 'wheel', ${today - 1}, 'by_itself', 0, 0, 0, 41)`;
  await signIn(page, await startWithQuestion(detent, scrollsByItself), "question/1/wheel");
  await expect(panel(page, "What Detent saw")).toContainText("tray notch");
  await page.getByRole("button", { name: "Yes", exact: true }).click();
  await expect(page).toHaveURL(/fix\/wheel/);
  await page.goto(`${detent.url}/#/devices/1`);
  await expect(panel(page, "Trend")).toContainText("Possible stray notches: 41");

  const saved = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save warranty report" }).press("Enter");
  const report = readFileSync(await (await saved).path(), "utf8");
  expect(report).toContain("The wheel scrolls by itself");
  expect(report).toContain("The owner confirms this.");
  expect(report).toContain("Possible stray notches: <strong>41</strong>");
});

test("a fault elsewhere does not hide the question", async ({ page, detent }) => {
  const wornButton = `CREATE TEMP TABLE copied AS SELECT * FROM judges;
    UPDATE copied SET part = 'left', state = 'worn', detector_state = '';
    INSERT INTO judges SELECT * FROM copied`;
  await signIn(page, await startWithQuestion(detent, wornButton));
  await expect(panel(page, "How things stand")).toContainText("left button");
  await expect(panel(page, question).getByRole("button", { name: "Yes" })).toBeVisible();
});

test("yes leads to the fix and to repair, and changes no score", async ({ page, detent }) => {
  await signIn(page, await startWithQuestion(detent));
  await page.getByRole("button", { name: "Yes", exact: true }).click();
  await expect(page.getByRole("button", { name: "Set up repair" })).toBeVisible();
  expect((await detent.get("/devices/1")).health[0]).toMatchObject({
    question: "confirmed",
    score: 100,
  });
  expect(await detent.get("/alerts")).toEqual([]);
  await page.goto(`${detent.url}/#/`);
  await expect(panel(page, "How things stand")).toContainText("sometimes scrolls the wrong way");
});

test("the test of 20 seconds asks for each direction, and ends by itself", async ({
  page,
  demo,
}) => {
  await useManualTime(page);
  await signIn(page, demo, "question/2");
  await page.getByRole("button", { name: "Start" }).click();
  for (const [heading, delta] of [
    ["Scroll down", 120],
    ["Now scroll up", -120],
  ]) {
    await expect(page.getByRole("heading", { name: heading })).toBeVisible();
    for (let second = 0; second < 10; second++) {
      await scroll(page, [delta, delta, second % 3 === 1 ? -delta : delta, delta]);
      await passTime(page, 1000);
    }
  }
  await expect(panel(page, "Your answer")).toContainText(/went the|too little/);
  const [result] = (await demo.get("/results?kind=wheel")).results;
  const { browser } = (await demo.get(`/results/${result.id}`)).readings;
  expect(browser).toMatchObject({ events: 80, reversed_events: 6 });
  await expectAccessible(page);
});
