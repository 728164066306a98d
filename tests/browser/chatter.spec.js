import { readFileSync } from "node:fs";
import { expect, expectAccessible, fact, panel, signIn, test } from "../support/dashboard.js";

/** Real input events, with times of our choosing: each press is its gap and its length. */
async function press(page, presses, send) {
  const browser = await page.context().newCDPSession(page);
  let ms = Date.now();
  for (const [gap, length] of presses) {
    ms += gap;
    await send(browser, true, ms / 1000);
    ms += length;
    await send(browser, false, ms / 1000);
  }
}

const easy = (count) => Array(count).fill([150, 60]);

test("a chattering button has its trend, evidence, rated life, debounce time and report", async ({
  page,
  demo,
}) => {
  await signIn(page, demo, "devices/1");
  await page.getByRole("navigation", { name: "Parts" }).getByText("Left button").click();
  await expect(panel(page, "Left button")).toContainText(/About 1 click in \d+ counts twice/);
  await page.getByText("Show the figures").click();
  await page.getByText("Show the evidence").press("Enter");
  await expect(panel(page, "Trend")).toContainText("False clicks per 1,000 presses");
  await expect(panel(page, "Worst clicks").getByRole("figure").first()).toContainText(
    /Let go for \d+ ms/,
  );
  await page.getByRole("link", { name: "See how to fix it" }).press("Enter");
  await page.getByText("With the mouse's own software").click();
  await expect(panel(page, "2. Hide it with repair")).toContainText(/debounce time of 2[05] ms/);
  await page.goBack();
  await page.getByText("Advanced").press("Enter");
  await page.getByLabel("Rated presses").fill("0.1");
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await expect(panel(page, "Rated life")).toContainText("of 100,000 presses");
  await expectAccessible(page);

  const saved = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save warranty report" }).click();
  expect(readFileSync(await (await saved).path(), "utf8")).toMatch(
    /<h2>Left button<\/h2>.*Worst clicks/s,
  );
});

test("the switch test counts each button's chatter, and lands on the trend", async ({
  page,
  demo,
}) => {
  await signIn(page, demo, "tests/switches/1");
  await page.getByRole("button", { name: "Start" }).click();
  const click = (button) => (browser, isDown, timestamp) =>
    browser.send("Input.dispatchMouseEvent", {
      type: isDown ? "mousePressed" : "mouseReleased",
      x: 150,
      y: 260,
      button,
      clickCount: 1,
      timestamp,
    });
  await press(page, [...easy(45), [10, 20], ...easy(2), [200, 900], [20, 900]], click("left"));
  await press(page, easy(3), click("right"));
  await page.getByRole("button", { name: "Finish" }).click();
  await expect(page.getByRole("button", { name: "Test again" })).toBeVisible();
  await expect(page.getByRole("row", { name: "Left button" }).getByRole("cell")).toHaveText([
    "Left button",
    "50",
    "1",
    "1",
  ]);
  await expect(page.getByRole("row", { name: "Right button" })).toContainText("3");
  await expect(page.getByRole("img", { name: "Score 60 of 100" })).toBeVisible();
  await expectAccessible(page);
  expect((await demo.get("/devices/1/trend?part=left")).marks).toContainEqual(
    expect.objectContaining({ kind: "test", score: 60 }),
  );
});

test("a key's alert names it, and the key test stores no other key", async ({
  page,
  demo,
}, info) => {
  await signIn(page, demo, "alerts");
  await page.getByRole("link", { name: /Simulated keyboard: A key .*: E/ }).click();
  await expect(page.locator("[data-key=KeyE]")).toHaveClass("failing");
  await expectAccessible(page);
  await page.getByRole("link", { name: "Confirm it with the key test" }).click();
  await page.getByRole("button", { name: "Start" }).click();
  const key = (code) => (browser, isDown, timestamp) =>
    browser.send("Input.dispatchKeyEvent", {
      type: isDown ? "rawKeyDown" : "keyUp",
      code,
      timestamp,
    });
  await press(page, [...easy(5), [12, 20]], key("KeyE"));
  await press(page, easy(4), key("KeyQ"));
  await page.getByRole("button", { name: "Finish" }).click();
  await expect(page.getByRole("button", { name: "Test again" })).toBeVisible();
  await expect(page.locator("[data-key=KeyE]")).toContainText("×1");
  await expect(page.locator("[data-key=KeyQ]")).toContainText("✓");
  await expect(fact(page, "Presses")).toHaveText("10");
  await expectAccessible(page);
  await page.screenshot({ path: info.outputPath("keys.png"), fullPage: true });
  const [{ id }] = (await demo.get("/results?kind=keys")).results;
  expect((await demo.get(`/results/${id}`)).readings.browser.contacts).toEqual([
    { code: 18, name: "E", presses: null, chatters: 1, broken_holds: 0 },
  ]);
});
