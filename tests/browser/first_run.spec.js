import { expect, expectAccessible, panel, signIn, test } from "../support/dashboard.js";
import { checkSchema } from "../support/openapi.js";

// The browser's machine may have no mouse, so these tests show the demo's daemon as a real one.
// tests/kernel checks that a real daemon gives these problems.
async function passOffAsReal(page, problems) {
  const summary = { state: "learning", text: "", score: null, devices: [] };
  const status = {
    version: "1",
    demo: false,
    paused: null,
    summary,
    problems,
    storage_error: null,
  };
  checkSchema("#/components/schemas/Status", status);
  await page.route("**/api/v1/status", (route) => route.fulfill({ json: status }));
}

test("a browser that is not signed in is told how, and a bookmark works afterwards", async ({
  page,
  browser,
  detent,
}) => {
  await detent.start();
  await page.goto(detent.url);
  await expect(page.getByText("detent open", { exact: true })).toBeVisible();
  await expectAccessible(page);

  await signIn(page, detent);
  expect(page.url()).toBe(`${detent.url}/#/`);
  await page.goto(`${detent.url}/#/alerts`);
  await page.reload();
  await expect(page.getByText("Nothing needs attention")).toBeVisible();

  const stranger = await browser.newPage();
  await stranger.goto(detent.link);
  await expect(stranger.getByText("That link was used already")).toBeVisible();
});

test("the first run says to scroll, and says so when nothing answers", async ({ page, detent }) => {
  await signIn(page, await detent.start());
  const firstRun = panel(page, "First run");
  await expect(firstRun.getByRole("heading")).toHaveText("Scroll now");
  await page.mouse.wheel(0, 120);
  await expect(firstRun).toContainText("No device has answered.");
  for (const { message } of (await detent.get("/status")).problems)
    await expect(firstRun).toContainText(message);
  await expectAccessible(page);
});

test("it shows which device answered, and the command for one that cannot", async ({
  page,
  demo,
}) => {
  const command = "sudo detent permit 046d:b034";
  await passOffAsReal(page, [{ cause: "can_type", message: "This mouse can also type.", command }]);
  await signIn(page, demo);
  await expect(
    page.getByRole("heading", { name: "Simulated office mouse answered" }),
  ).toBeVisible();
  await expect(panel(page, "First run").getByText(command)).toBeVisible();
  await page.getByRole("button", { name: "Got it" }).click();
  await page.reload();
  await expect(page.getByText(command)).toBeVisible();
  await expect(panel(page, "First run")).toHaveCount(0);
});

test("the page says when the daemon is gone, and catches up when it is back", async ({
  page,
  demo,
}) => {
  await signIn(page, demo);
  await expect(page.getByText("Listening")).toHaveCount(3);
  await demo.stop();
  await expect(page.getByRole("alert")).toContainText("Detent is not answering.");
  await expect(page.getByText("Healthy")).toHaveCount(0);
  await demo.start(["--demo", "--port", String(demo.port)]);
  await expect(page.getByText("Listening")).toHaveCount(3);
  await expect(page.getByRole("alert")).toHaveCount(0);
});
